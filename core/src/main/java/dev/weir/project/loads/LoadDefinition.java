package dev.weir.project.loads;

import dev.weir.base.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a file under loads/. It fills {@code source(sourceName, tableName)}.
 *
 * @param columns declared types: each setting's key is a column and its text a SQL type
 * @param key empty unless the mode is upsert
 * @param onFileChange what to do with a file that was overwritten with mostly other rows
 */
public record LoadDefinition(
    String sourceName,
    String tableName,
    Location location,
    FileOrigin from,
    @Nullable Setting where,
    List<Setting> columns,
    Mode mode,
    List<Setting> key,
    @Nullable Setting orderBy,
    @Nullable Setting deletedWhen,
    List<Setting> partitionBy,
    @Nullable Setting eventTime,
    OnFileChange onFileChange,
    OnSchemaChange onSchemaChange,
    Tolerance tolerate) {

  /** How a delivery's rows meet the stored ones. */
  public enum Mode {
    APPEND,
    REPLACE,
    UPSERT
  }

  /** The answers to a file that may be a new delivery under an old name. */
  public enum OnFileChange {
    HOLD,
    REPLACE,
    APPEND
  }

  /** The answers to a delivery that brings new columns. */
  public enum OnSchemaChange {
    HOLD,
    ADD
  }

  public LoadDefinition {
    columns = List.copyOf(columns);
    key = List.copyOf(key);
    partitionBy = List.copyOf(partitionBy);
  }

  /** The load's name in runs and findings, such as {@code raw.claims}. */
  public String name() {
    return sourceName + "." + tableName;
  }
}
