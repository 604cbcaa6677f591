package dev.weir.lake.iceberg;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.Json;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.jspecify.annotations.Nullable;

/**
 * The UUID by which the lake knows a table. Its history, load state and data versions hang on that,
 * so where a REST catalog gives the table another, a property there holds the lake's.
 */
public final class Identity {
  /** Holds the lake's UUID, and from the table's first commit on also the catalog's. */
  public static final String PROPERTY = "weir-uuid";

  private static final String AT = "@";

  private Identity() {}

  /** The property's value. It means nothing in another table that copies the properties. */
  public static String link(String lakes, String catalogs) {
    return lakes + AT + catalogs;
  }

  /** The lake's UUID of a table, given what its metadata says. */
  public static String of(String uuid, @Nullable String property) {
    if (property == null) {
      return uuid;
    }
    int split = property.indexOf(AT);
    if (split < 0) {
      return property;
    }
    return property.substring(split + 1).equals(uuid) ? property.substring(0, split) : uuid;
  }

  /** A table as the lake knows it, whoever wrote its metadata file. */
  static TableMetadata restored(TableMetadata table) {
    String own = table.uuid();
    if (own == null) {
      return table;
    }
    String uuid = of(own, table.properties().get(PROPERTY));
    if (uuid.equals(own)) {
      return table;
    }
    ObjectNode json = (ObjectNode) Json.tree(TableMetadataParser.toJson(table));
    return TableMetadataParser.fromJson(table.metadataFileLocation(), json.put("table-uuid", uuid));
  }
}
