package dev.weir.write;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.lake.TableEdit;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.NullOrder;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortDirection;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.types.Types.NestedField;

/** Turns {@code sort_by} entries into an Iceberg sort order, and back. Nulls come last. */
final class Sorting {
  private static final String DIRECTED = "(?is)(.*\\S)\\s+(asc|desc)";

  private Sorting() {}

  /** Gives an edit an order, unless it has that one already. */
  static void apply(TableEdit edit, List<String> sortBy) {
    SortOrder wanted = order(edit.schema(), sortBy);
    if (!wanted.sameOrder(edit.table().sortOrder())) {
      edit.setSortOrder(wanted);
    }
  }

  static SortOrder order(Schema schema, List<String> sortBy) {
    SortOrder.Builder order = SortOrder.builderFor(schema);
    List<String> columns = schema.columns().stream().map(NestedField::name).toList();
    for (String entry : sortBy) {
      Matcher directed = Pattern.compile(DIRECTED).matcher(entry.strip());
      boolean hasDirection = !columns.contains(entry) && directed.matches();
      String name = Sql.unquoted(hasDirection ? directed.group(1) : entry.strip());
      String column =
          ColumnNames.find(name, columns)
              .orElseThrow(
                  () ->
                      invalid(entry, "there is no column '" + name + "'")
                          .withHint("Name a column, with asc or desc after it if you like.")
                          .suggesting(name, columns)
                          .toException());
      if (!schema.asStruct().fieldType(column).isPrimitiveType()) {
        throw invalid(entry, "column '" + column + "' is nested")
            .withHint("Use a column that is no list, map or struct.")
            .toException();
      }
      if (hasDirection && directed.group(2).equalsIgnoreCase("desc")) {
        order.desc(column, NullOrder.NULLS_LAST);
      } else {
        order.asc(column, NullOrder.NULLS_LAST);
      }
    }
    return order.build();
  }

  /** The entries that stand for an order, as far as it is by whole columns. */
  static List<String> entries(SortOrder order, Schema schema) {
    return order.fields().stream()
        .takeWhile(
            field ->
                field.transform().isIdentity() && schema.asStruct().field(field.sourceId()) != null)
        .map(
            field ->
                Sql.identifier(schema.findColumnName(field.sourceId()))
                    + (field.direction() == SortDirection.DESC ? " desc" : ""))
        .toList();
  }

  private static Problem invalid(String entry, String cause) {
    return Problem.of(ErrorCode.INVALID_CONFIG, "Cannot sort by '%s': %s.", entry, cause);
  }
}
