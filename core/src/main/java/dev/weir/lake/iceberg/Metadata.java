package dev.weir.lake.iceberg;

import dev.weir.base.Digest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.view.ViewMetadata;
import org.apache.iceberg.view.ViewMetadataParser;
import org.jspecify.annotations.Nullable;

/** The metadata of a table or view: what a file holds, if any, and unwritten changes on top. */
public sealed interface Metadata permits TableState, ViewState {
  /** Properties with this prefix are Weir's, and describe columns. */
  String OWN_PREFIX = "weir.";

  Pattern NUMBERED_FILE = Pattern.compile("/(\\d{1,7})-[^/]*$");

  static Metadata read(Kind kind, InputFile file) {
    return switch (kind) {
      case TABLE -> {
        TableMetadata table = Identity.restored(TableMetadataParser.read(file));
        yield new TableState(table, table);
      }
      case VIEW -> {
        ViewMetadata view = ViewMetadataParser.read(file);
        yield new ViewState(view, view);
      }
    };
  }

  /** Makes a change again on the metadata that it was made on, or on none if it creates. */
  static Metadata replay(Kind kind, @Nullable Metadata origin, IcebergChange change) {
    return switch (kind) {
      case TABLE ->
          TableState.replay(origin instanceof TableState table ? table.current() : null, change);
      case VIEW ->
          ViewState.replay(origin instanceof ViewState view ? view.current() : null, change);
    };
  }

  /** Weir's own among some properties, in the order of their keys. */
  static SortedMap<String, String> ownProperties(Map<String, String> properties) {
    SortedMap<String, String> own = new TreeMap<>(properties);
    own.keySet().removeIf(key -> !key.startsWith(OWN_PREFIX));
    return own;
  }

  /** A digest of whatever identifies the rows, with the columns. Lake commits store it. */
  default String dataVersion(List<String> rows) {
    List<String> parts = new ArrayList<>(rows);
    // A column's description is no part of the data.
    List<NestedField> columns =
        schema().columns().stream()
            .map(field -> NestedField.from(field).withDoc(null).build())
            .toList();
    parts.add(SchemaParser.toJson(new Schema(columns)));
    ownProperties(properties()).forEach((key, value) -> parts.addAll(List.of(key, value)));
    return Digest.of(parts).substring(0, 32);
  }

  /**
   * A location for the metadata file that follows another. Iceberg's catalogs number a relation's
   * files, and read the number back.
   */
  default String nextFile(@Nullable String previous) {
    Matcher numbered = NUMBERED_FILE.matcher(previous == null ? "" : previous);
    String number = Integer.toString(numbered.find() ? Integer.parseInt(numbered.group(1)) + 1 : 0);
    return location()
        + "/metadata/"
        + "0".repeat(Math.max(0, 5 - number.length()))
        + number
        + "-"
        + UUID.randomUUID()
        + ".metadata.json";
  }

  Kind kind();

  /** The relation's folder. */
  String location();

  Schema schema();

  Map<String, String> properties();

  Summary summary();

  /** The unwritten changes. */
  IcebergChange change();

  void write(OutputFile file);
}
