package dev.weir.connectors.delta;

import dev.weir.base.ErrorCode;
import dev.weir.engine.Session;
import dev.weir.load.tables.Depot;
import dev.weir.load.tables.SourceColumn;
import dev.weir.load.tables.SourceTable;
import dev.weir.load.tables.TableFile;
import dev.weir.project.loads.Setting;
import dev.weir.project.manifest.Version;
import io.delta.kernel.Snapshot;
import io.delta.kernel.SnapshotBuilder;
import io.delta.kernel.TableManager;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.exceptions.KernelException;
import io.delta.kernel.exceptions.TableNotFoundException;
import io.delta.kernel.exceptions.UnsupportedProtocolVersionException;
import io.delta.kernel.exceptions.UnsupportedTableFeatureException;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.deletionvectors.DeletionVectorUtils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A Delta table. Kernel replays its log, and refuses the reader features that it does not know. */
final class DeltaTable implements SourceTable {
  private final Setting place;
  private final Depot depot;
  private final LogEngine engine;
  private final State chosen;

  DeltaTable(Setting place, @Nullable Long version, Depot depot) {
    this.place = place;
    this.depot = depot;
    this.engine = new LogEngine(depot);
    try {
      this.chosen =
          new State(
              version == null
                  ? builder().build(engine)
                  : builder().atVersion(version).build(engine));
    } catch (TableNotFoundException absent) {
      throw depot
          .problem(ErrorCode.INVALID_CONFIG, "is not there: it has no _delta_log.")
          .withHint("Name the table's folder. A relative path starts from the project's folder.")
          .toException(absent);
    } catch (UnsupportedTableFeatureException | UnsupportedProtocolVersionException newer) {
      throw depot
          .problem(ErrorCode.NOT_SUPPORTED, "needs a newer reader. " + newer.getMessage())
          .withHint("Drop the feature from the table, or copy the table without it.")
          .toException(newer);
    } catch (RuntimeException failure) {
      throw depot.unreadable(failure);
    }
  }

  @Override
  public Version chosen() {
    return chosen;
  }

  @Override
  public Optional<Version> find(String version) {
    try {
      return Optional.of(new State(builder().atVersion(Long.parseLong(version)).build(engine)));
    } catch (KernelException | NumberFormatException cleanedUp) {
      return Optional.empty();
    } catch (RuntimeException failure) {
      throw depot.unreadable(failure);
    }
  }

  private SnapshotBuilder builder() {
    return TableManager.loadSnapshot(place.text());
  }

  /** One version of the table. */
  private final class State implements Version {
    private final Snapshot snapshot;
    private final DeltaColumns columns;

    State(Snapshot snapshot) {
      this.snapshot = snapshot;
      this.columns = new DeltaColumns(snapshot, depot);
    }

    @Override
    public String tableId() {
      return snapshot.getMetadata().getId();
    }

    @Override
    public String id() {
      return String.valueOf(snapshot.getVersion());
    }

    @Override
    public String label() {
      return place.text() + " version " + id();
    }

    @Override
    public String schema() {
      return snapshot.getMetadata().getSchemaString();
    }

    @Override
    public List<SourceColumn> columns(Session session) {
      return columns.all();
    }

    @Override
    public List<TableFile> files(Session session) {
      List<TableFile> files = new ArrayList<>();
      try (CloseableIterator<FilteredColumnarBatch> batches =
          snapshot.getScanBuilder().build().getScanFiles(engine)) {
        while (batches.hasNext()) {
          depot.access().cancellation().check();
          batches.next().getRows().toInMemoryList().forEach(row -> files.add(file(row)));
        }
      } catch (IOException | RuntimeException failure) {
        throw depot.unreadable(failure);
      }
      return files;
    }

    private TableFile file(Row row) {
      FileStatus file = InternalScanFileUtils.getAddFileStatus(row);
      DeletionVectorDescriptor vector =
          InternalScanFileUtils.getDeletionVectorDescriptorFromRow(row);
      return new TableFile(
          file.getPath(),
          file.getModificationTime(),
          columns.partition(InternalScanFileUtils.getPartitionValues(row)),
          vector == null
              ? List.of()
              : List.of(new TableFile.Vector(vector.getUniqueId(), each -> read(vector, each))));
    }

    private void read(DeletionVectorDescriptor vector, LongConsumer positions) {
      try {
        Arrays.stream(
                DeletionVectorUtils.loadNewDvAndBitmap(engine, snapshot.getPath(), vector)
                    ._2
                    .toArray())
            .forEach(positions);
      } catch (RuntimeException failure) {
        throw depot.unreadable(failure);
      }
    }
  }
}
