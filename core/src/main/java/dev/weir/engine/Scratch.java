package dev.weir.engine;

import dev.weir.base.RelationName;
import dev.weir.lake.Lake;
import dev.weir.lake.LakeSettings;
import dev.weir.lake.LakeTable;
import dev.weir.lake.Stage;
import dev.weir.lake.TableEdit;
import dev.weir.lake.warehouse.DataFolder;
import dev.weir.lake.warehouse.Locations;
import dev.weir.lake.warehouse.Warehouse;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.jspecify.annotations.Nullable;

/**
 * Files that one command keeps in the warehouse, where both engines reach them. No catalog names
 * them. They go when this closes, or else with the next sweep, as any unpublished work does.
 * Thread-safe.
 */
public final class Scratch implements AutoCloseable {
  private static final String NAMESPACE = "__weir_scratch";

  /** Only a few different values are worth a dictionary in a file that is read for a moment. */
  private static final String DICTIONARY_BYTES = "4096";

  private final Supplier<LakeSettings> lake;
  private @Nullable Stage stage;

  /** Touches nothing until it is used. */
  public Scratch(Supplier<LakeSettings> lake) {
    this.lake = lake;
  }

  /** Whether a table is one that {@link #keep} gave. */
  public static boolean holds(LakeTable table) {
    return table.name().schema().equals(NAMESPACE);
  }

  public Warehouse warehouse() {
    return stage().warehouse();
  }

  /**
   * The location of a new folder. Its files need the endings of Iceberg's, or no sweep sees them.
   */
  public String newFolder() {
    DataFolder folder = newTable(new Schema()).newDataFolder();
    if (Locations.isLocal(folder.location())) {
      // Iceberg makes a file's folder as it writes, and fails if another thread has just made it.
      folder.directory();
    }
    return folder.location();
  }

  /** Runs a query, and keeps its rows as a table. */
  public LakeTable keep(Session session, String query, Storage.RowOrder order) {
    List<Column> columns = session.describe(query);
    Storage storage = session.storage();
    TableEdit edit = newTable(storage.schema(columns));
    edit.setProperties(storage.typeProperties(edit.schema(), columns));
    edit.setProperties(Map.of(TableProperties.PARQUET_DICT_SIZE_BYTES, DICTIONARY_BYTES));
    edit.append(storage.writeData(query, edit, order));
    return edit.apply();
  }

  private TableEdit newTable(Schema schema) {
    RelationName name = new RelationName(NAMESPACE, UUID.randomUUID().toString());
    return stage().replace(name, schema, PartitionSpec.unpartitioned());
  }

  private synchronized Stage stage() {
    if (stage == null) {
      // The command's own lake is present, and keeps the sweep away for as long as it runs.
      try (Lake opened = Lake.openForReading(lake.get())) {
        stage = opened.stage(NAMESPACE);
      }
    }
    return stage;
  }

  @Override
  public synchronized void close() {
    if (stage != null) {
      stage.discard();
      stage.warehouse().close();
    }
  }
}
