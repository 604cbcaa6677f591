package dev.weir.load.tables;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column of a source table, or a part of one, and the way to find it in a file.
 *
 * @param type the engine's type
 * @param id its field id, if files are to be read by those
 * @param names what a file without ids may call it; none if its values are in no file
 * @param children a struct's fields, a list's element, or a map's key and value
 */
public record SourceColumn(
    String name,
    String type,
    @Nullable Integer id,
    List<String> names,
    List<SourceColumn> children) {
  /** Stays the same when the column is renamed. */
  public String key() {
    return id != null ? id.toString() : names.isEmpty() ? name : names.get(0);
  }
}
