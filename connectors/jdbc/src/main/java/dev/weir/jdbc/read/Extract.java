package dev.weir.jdbc.read;

import static dev.weir.jdbc.dialect.Decoder.MOST_DIGITS;

import dev.weir.base.Sql;
import dev.weir.jdbc.Database;
import dev.weir.jdbc.TableName;
import dev.weir.jdbc.dialect.ColumnFacts;
import dev.weir.jdbc.dialect.Decoder;
import dev.weir.jdbc.dialect.Dialect.Fetch;
import dev.weir.jdbc.dialect.SourceColumn;
import dev.weir.load.rows.DeliveredNames;
import dev.weir.load.source.Batch;
import dev.weir.load.source.Effect;
import dev.weir.load.source.FeedContext;
import dev.weir.load.source.Field;
import dev.weir.load.source.Marks;
import dev.weir.load.source.Spool;
import dev.weir.project.loads.Setting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The source's columns, and the means to bring some of its rows to the engine. There each column is
 * text, and is named by its number among them.
 */
final class Extract {
  private static final int USUAL_SCALE = 9;
  private static final int MICROS = 6;

  private final JdbcFeed feed;
  private final Database database;
  private final FeedContext context;
  private final String relation;
  private final List<SourceColumn> columns;
  private final List<ColumnFacts> facts;
  private final Set<Integer> fetchedNotUnicode = new HashSet<>();

  /**
   * Rows of the source, as a query.
   *
   * @param fingerprint null until it is known
   */
  record Rows(String query, long count, @Nullable String fingerprint) {}

  /** A condition in the source's SQL, with a value of the cursor for each placeholder. */
  record Filter(String sql, List<String> values, Decoder cursor) {
    static final Filter NONE = new Filter("", List.of(), Decoder.TEXT);
  }

  Extract(JdbcFeed feed, Database database, FeedContext context) {
    this.feed = feed;
    this.database = database;
    this.context = context;
    TableName table = feed.table();
    this.relation =
        table != null
            ? table.sql(database)
            : Sql.enclosed(Objects.requireNonNull(feed.query()).text().replaceFirst("[;\\s]+$", ""))
                + " weir_source";
    this.facts = database.describe(relation);
    this.columns = facts.stream().map(this::plan).toList();
  }

  /** A column that the load declares as text is taken as the database spells it. */
  private SourceColumn plan(ColumnFacts facts) {
    String quoted = database.quote(facts.name());
    return context.load().columns().stream()
        .filter(
            declared ->
                DeliveredNames.fold(declared.key()).equals(DeliveredNames.fold(facts.name())))
        .map(declared -> declared.text().strip().toUpperCase(Locale.ROOT))
        .filter(type -> type.matches("VARCHAR|TEXT|STRING|JSON"))
        .findFirst()
        .map(
            type ->
                database.dialect().columnAs(facts, quoted, type.equals("JSON") ? type : "VARCHAR"))
        .orElseGet(() -> database.dialect().column(facts, quoted));
  }

  static String text(int column) {
    return "column" + column;
  }

  List<Integer> all() {
    return IntStream.range(0, columns.size()).boxed().toList();
  }

  SourceColumn column(int number) {
    return columns.get(number);
  }

  ColumnFacts facts(int number) {
    return facts.get(number);
  }

  Optional<Integer> find(String name) {
    return all().stream()
        .filter(
            number -> DeliveredNames.fold(column(number).name()).equals(DeliveredNames.fold(name)))
        .findFirst();
  }

  int require(Setting name) {
    List<String> names = columns.stream().map(SourceColumn::name).toList();
    return find(name.name())
        .orElseThrow(() -> DeliveredNames.unknown(name.name(), name, names).toException());
  }

  List<Integer> key() {
    return context.load().key().stream().map(this::require).toList();
  }

  /**
   * A column that notes when it gives a value that is not Unicode, so that only then is one looked
   * for.
   */
  private SourceColumn watched(int number) {
    SourceColumn column = column(number);
    return new SourceColumn(
        column.name(),
        column.selected(),
        (row, index) -> {
          byte[] text = column.getter().get(row, index);
          if (text != null && SourceColumn.isNotUnicode(text)) {
            fetchedNotUnicode.add(number);
          }
          return text;
        },
        column.decoder());
  }

  Rows fetch(List<Integer> numbers, Filter filter) {
    List<SourceColumn> wanted = numbers.stream().map(this::watched).toList();
    String sql =
        "select %s from %s%s"
            .formatted(
                wanted.stream().map(SourceColumn::selected).collect(Collectors.joining(", ")),
                relation,
                filter.sql().isEmpty() ? "" : " where " + filter.sql());
    Fetch fetch = new Fetch(sql, wanted, filter.values(), filter.cursor());
    try (Spool spool = new Spool(context.newFile(), numbers.size())) {
      long count =
          database.run(
              connection -> {
                database.dialect().stream(
                    connection, fetch, spool, context.access().cancellation());
                return spool.rows();
              });
      String names =
          IntStream.range(0, numbers.size())
              .mapToObj(index -> Spool.column(index) + " as " + text(numbers.get(index)))
              .collect(Collectors.joining(", "));
      return new Rows(
          "select " + names + " from (" + spool.query() + ")", count, spool.fingerprint());
    }
  }

  /**
   * @param rows with every column
   * @param present every row of the source, with at least the load's key
   */
  Batch batch(String name, Position position, Rows rows, String present) {
    List<Field> fields = new ArrayList<>();
    StringBuilder reasons = new StringBuilder();
    for (int number : all()) {
      Decoder decoder = settled(number, rows);
      String column = column(number).name();
      fields.add(
          new Field(column, decoder.value().apply(text(number)), decoder.type(), decoder.form()));
      if (fetchedNotUnicode.contains(number)) {
        reasons.append(
            " when starts_with(%s, %s) then %s"
                .formatted(
                    text(number),
                    Sql.literal(SourceColumn.NOT_UNICODE),
                    Sql.literal(
                        "column '"
                            + column
                            + "' holds text that is not valid Unicode (mend it in the source, or select it as bytes in a query)")));
      }
      if (isFinerThanStored(number)) {
        reasons.append(
            " when regexp_matches(%1$s, '\\.\\d{6}\\d*[1-9]') then %2$s || %1$s || %3$s"
                .formatted(
                    text(number),
                    Sql.literal("column '" + column + "': '"),
                    Sql.literal(
                        "' has digits below a microsecond (round it in a query, or declare it as varchar)")));
      }
      UnaryOperator<String> misfit = decoder.misfit();
      if (misfit != null) {
        reasons.append(
            " when %s then %s || left(%s, 200) || %s"
                .formatted(
                    misfit.apply(text(number)),
                    Sql.literal("column '" + column + "': '"),
                    text(number),
                    Sql.literal(
                        "' does not fit " + decoder.type() + " (declare it as json or varchar)")));
      }
    }
    Batch batch = Batch.of(name, position.text(), rows.query(), rows.count(), fields);
    String fingerprint = rows.fingerprint();
    if (fingerprint != null) {
      batch = batch.with(new Effect.Fingerprint(fingerprint));
    }
    if (!reasons.isEmpty()) {
      String reason = "case" + reasons + " end";
      String record = "case when %s is not null then %s end".formatted(reason, record());
      batch = batch.with(new Marks("null", "null", "false", reason, record));
    }
    if (feed.deletes() == JdbcFeed.Deletes.COMPARE) {
      List<String> key = key().stream().map(number -> fields.get(number).value()).toList();
      batch = batch.with(new Effect.KeepOnly(present, key));
    }
    return batch;
  }

  /**
   * SQL Server's times have seven digits unless told otherwise. The load would refuse those too,
   * but as if the data were at fault.
   */
  private boolean isFinerThanStored(int number) {
    return column(number).decoder().type().startsWith("TIME") && facts(number).scale() > MICROS;
  }

  private String record() {
    return all().stream()
        .map(number -> Sql.literal(column(number).name()) + ", " + text(number))
        .collect(Collectors.joining(", ", "json_object(", ")::varchar"));
  }

  /** A wide decimal keeps its stored type. The first time it gets one with room, or stays text. */
  private Decoder settled(int number, Rows rows) {
    SourceColumn column = column(number);
    if (!column.decoder().type().equals(Decoder.WIDE_DECIMAL.type())) {
      return column.decoder();
    }
    String digits =
        """
        select max(length(ltrim(split_part(%1$s, '.', 1), '-0'))),
          max(length(rtrim(split_part(%1$s, '.', 2), '0'))), bool_or(%1$s similar to '.*[NI].*')
        from (%2$s)"""
            .formatted(text(number), rows.query());
    return Decoder.checked(
        context
            .storedType(column.name())
            .orElseGet(
                () ->
                    context
                        .session()
                        .list(
                            digits,
                            row -> row.flag(2) ? "VARCHAR" : decimal(row.number(0), row.number(1)))
                        .get(0)));
  }

  private static String decimal(long whole, long fraction) {
    long scale = Math.max(fraction, Math.min(USUAL_SCALE, MOST_DIGITS - whole));
    return whole + fraction > MOST_DIGITS
        ? "VARCHAR"
        : "DECIMAL(%d,%d)".formatted(MOST_DIGITS, scale);
  }
}
