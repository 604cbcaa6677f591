package dev.weir.write;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.SqlDialect;
import dev.weir.lake.TableEdit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.transforms.Transforms;
import org.apache.iceberg.types.Types.NestedField;

/** Turns {@code partition_by} entries into an Iceberg partition spec, and back. */
final class Partitioning {
  private static final Pattern CALL =
      Pattern.compile("(\\w+)\\s*\\(\\s*(?:(-?\\d+)\\s*,)?(.*)\\)", Pattern.DOTALL);

  private static final List<String> TRANSFORMS =
      List.of("identity", "year", "month", "day", "hour", "bucket", "truncate", "void");

  /**
   * @param width the number of buckets or the length to cut to; 0 for the other transforms
   */
  private record Term(String transform, int width, String column) {}

  private Partitioning() {}

  static PartitionSpec spec(Schema schema, List<String> partitionBy) {
    PartitionSpec.Builder builder = PartitionSpec.builderFor(schema);
    List<String> columns = schema.columns().stream().map(NestedField::name).toList();
    Set<String> taken = new HashSet<>(columns);
    Set<String> seen = new HashSet<>();
    for (String entry : partitionBy) {
      Term term = parse(entry.strip(), columns);
      NestedField source = schema.asStruct().field(term.column());
      String transform = term.transform() + (term.width() > 0 ? "[" + term.width() + "]" : "");
      if (!source.type().isPrimitiveType()
          || !Transforms.fromString(transform).canTransform(source.type())) {
        throw invalid(entry, "column '" + source.name() + "' is stored as " + source.type())
            .withHint(typesFor(term.transform()))
            .toException();
      }
      boolean byTime = List.of("year", "month", "day", "hour").contains(transform);
      if (!seen.add((byTime ? "time" : transform) + " of " + source.name())) {
        throw invalid(entry, "an earlier entry partitions by the same thing")
            .withHint("Keep one of the two.")
            .toException();
      }
      add(builder, term, taken);
    }
    return builder.build();
  }

  /** Gives an edit a layout, unless it has that one already. */
  static void apply(TableEdit edit, List<String> partitionBy) {
    PartitionSpec wanted = spec(edit.schema(), partitionBy);
    if (!entries(wanted, edit.schema()).equals(entries(edit.spec(), edit.schema()))) {
      edit.setSpec(wanted);
    }
  }

  /** The entries that stand for a spec. */
  static List<String> entries(PartitionSpec spec, Schema schema) {
    List<String> entries = new ArrayList<>();
    for (PartitionField field : spec.fields()) {
      String transform = field.transform().toString();
      String opening =
          transform.contains("[")
              ? transform.replace('[', '(').replace("]", ", ")
              : transform + "(";
      entries.add(opening + Sql.identifier(schema.findColumnName(field.sourceId())) + ")");
    }
    return entries;
  }

  /** The key whose values are the partitions of a table with some columns. */
  static List<Match.Part> key(List<String> partitionBy, List<Column> columns, SqlDialect dialect) {
    List<Match.Part> key = new ArrayList<>();
    for (String entry : partitionBy) {
      Term term = parse(entry.strip(), ColumnNames.of(columns));
      String type = ColumnNames.findColumn(term.column(), columns).orElseThrow().type();
      // Iceberg's calendar is UTC, whatever the session's time zone.
      String moment = dialect.inUtc(dialect.identifier(term.column()), type);
      key.add(
          switch (term.transform()) {
            case "identity" -> new Match.Named(term.column());
            case "year", "month", "day", "hour" ->
                new Match.Computed("date_trunc('%s', %s)".formatted(term.transform(), moment));
            default ->
                throw Problem.of(
                        ErrorCode.NOT_SUPPORTED,
                        "Partitions by '%s' cannot be overwritten one by one.",
                        entry)
                    .withHint("Partition by columns, or by year, month, day or hour of one.")
                    .toException();
          });
    }
    return key;
  }

  private static Term parse(String entry, List<String> columns) {
    Matcher call = CALL.matcher(entry);
    if (columns.contains(entry) || !call.matches()) {
      return new Term("identity", 0, column(entry, entry, columns));
    }
    String transform = call.group(1).toLowerCase(Locale.ROOT);
    if (!TRANSFORMS.contains(transform)) {
      throw invalid(entry, "there is no transform '" + call.group(1) + "'")
          .withHint("The transforms are " + String.join(", ", TRANSFORMS) + ".")
          .suggesting(transform, TRANSFORMS)
          .toException();
    }
    String digits = call.group(2);
    int width = digits == null || digits.length() > 9 ? 0 : Integer.parseInt(digits);
    boolean sized = transform.equals("bucket") || transform.equals("truncate");
    if (sized ? width < 1 : digits != null) {
      throw invalid(
              entry,
              transform
                  + (sized ? " takes a number from 1 to 999999999, then" : " takes only")
                  + " a column")
          .withHint("Write it as " + transform + (sized ? "(16, column)." : "(column)."))
          .toException();
    }
    return new Term(transform, width, column(entry, call.group(3).strip(), columns));
  }

  private static String column(String entry, String written, List<String> columns) {
    String name = Sql.unquoted(written);
    return ColumnNames.find(name, columns)
        .orElseThrow(
            () ->
                invalid(entry, "there is no column '" + name + "'")
                    .withHint("The columns are " + String.join(", ", columns) + ".")
                    .suggesting(name, columns)
                    .toException());
  }

  private static void add(PartitionSpec.Builder builder, Term term, Set<String> taken) {
    String column = term.column();
    // Iceberg lets only an identity field have the name of a column.
    String name = column + "_" + term.transform() + (term.width() > 0 ? "_" + term.width() : "");
    while (!taken.add(name)) {
      name += "_";
    }
    switch (term.transform()) {
      case "year" -> builder.year(column, name);
      case "month" -> builder.month(column, name);
      case "day" -> builder.day(column, name);
      case "hour" -> builder.hour(column, name);
      case "bucket" -> builder.bucket(column, term.width(), name);
      case "truncate" -> builder.truncate(column, term.width(), name);
      case "void" -> builder.alwaysNull(column, name);
      default -> builder.identity(column);
    }
  }

  private static String typesFor(String transform) {
    return switch (transform) {
      case "year", "month", "day" -> "Use a date or a timestamp column.";
      case "hour" -> "Use a timestamp column.";
      case "bucket" -> "Use a column that is not boolean, floating-point or nested.";
      case "truncate" -> "Use a whole number, decimal, text or binary column.";
      default -> "Use a column that is not nested.";
    };
  }

  private static Problem invalid(String entry, String cause) {
    return Problem.of(ErrorCode.INVALID_CONFIG, "Cannot partition by '%s': %s.", entry, cause);
  }
}
