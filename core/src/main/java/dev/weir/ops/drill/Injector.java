package dev.weir.ops.drill;

import dev.weir.base.EngineKind;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.Setting;
import dev.weir.write.ColumnNames;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spoils the latest delivery in each way, and words the check that would catch it. */
final class Injector {
  private static final Pattern IDENTIFIER =
      Pattern.compile("(?i)(.*_)?(id|key|no|number|code|zip)");
  private static final int MOST_CATEGORIES = 60;
  private static final int DOUBLED_ONE_IN = 10;
  private static final int RESCALED_ONE_IN = 40;
  private static final int MISSING_ONE_IN = 2;

  private final Session session;
  private final EngineKind engine;
  private final Recorder recorder;
  private final LoadDefinition load;
  private final List<Recording> deliveries;
  private final Recording latest;
  private final List<Column> columns;
  private final Map<Column, Long> distinct = new HashMap<>();
  private final Optional<Column> measure;
  private final Optional<Column> category;

  /**
   * A spoilt delivery.
   *
   * @param what says what was done to it
   * @param goodRows those of its rows that are as they should be
   * @param suggestion a check that would catch it
   */
  record Injection(
      Fault fault, String what, Recording delivery, long goodRows, String suggestion) {}

  /**
   * @param engine the load's, for which the suggestions are written
   * @param served whether a column's values reach a served table
   */
  Injector(
      EngineKind engine,
      Recorder recorder,
      LoadDefinition load,
      List<Recording> deliveries,
      DrillRequest request,
      Predicate<String> served) {
    this.session = recorder.session();
    this.engine = engine;
    this.recorder = recorder;
    this.load = load;
    this.deliveries = deliveries;
    this.latest = deliveries.get(deliveries.size() - 1);
    this.columns = session.describe(latest.query());
    Comparator<Column> byUse = Comparator.comparing(column -> served.test(column.name()));
    this.measure =
        named(request.column())
            .map(Injector::requireNumber)
            .or(
                () ->
                    candidates()
                        .filter(column -> column.isNumber() && distinct(column) > 0)
                        .filter(column -> !IDENTIFIER.matcher(column.name()).matches())
                        .max(byUse.thenComparing(this::distinct)));
    this.category =
        named(request.category())
            .or(
                () ->
                    candidates()
                        .filter(column -> column.type().equals("VARCHAR") && isCategory(column))
                        .max(byUse.thenComparing(this::distinct)));
  }

  /** Empty if the deliveries have nothing that the fault could happen to. */
  Optional<Injection> inject(Fault fault) {
    return switch (fault) {
      case LATE ->
          deliveries.size() < 3
              ? Optional.empty()
              : Optional.of(load.mode() == LoadDefinition.Mode.REPLACE ? overtaken() : late());
      case DOUBLED -> Optional.of(doubled());
      case RENAMED -> renamable().map(this::renamed);
      case RESCALED -> measure.map(this::rescaled);
      case MISSING -> Optional.of(category.map(this::missing).orElseGet(this::thinned));
      case RETYPED -> measure.map(this::retyped);
    };
  }

  private Injection late() {
    String skipped = deliveries.get(deliveries.size() - 2).name();
    Setting time = load.eventTime();
    return new Injection(
        Fault.LATE,
        "%s comes before %s".formatted(latest.name(), skipped),
        latest,
        latest.rows(),
        time == null
            ? "Name the load's 'event_time', so that its guards see a skipped period."
            : "Test that no period of '%s' is skipped, as with dbt_utils.sequential_values."
                .formatted(time.name()));
  }

  /** To skip a delivery does a replaced table no harm. The harm is done when it comes after all. */
  private Injection overtaken() {
    Recording older = deliveries.get(deliveries.size() - 2);
    Setting time = load.eventTime();
    return new Injection(
        Fault.LATE,
        "%s comes after %s".formatted(older.name(), latest.name()),
        recorder.write(older.name(), latest.number() + 1, older.query()),
        0,
        time == null
            ? "Name the load's 'event_time', so that its guards see an older delivery."
            : "Test that the newest '%s' is recent, as with dbt_utils.recency."
                .formatted(time.name()));
  }

  private Injection doubled() {
    long rows = share(DOUBLED_ONE_IN);
    return spoilt(
        Fault.DOUBLED,
        rows + (rows == 1 ? " of its rows comes twice" : " of its rows come twice"),
        "(%s) union all (%s)".formatted(latest.query(), some(rows)),
        latest.rows(),
        "Give the load 'mode: upsert' and a 'key', or put a 'unique' test on what identifies a row.");
  }

  /** No approval adds a personal column under a new name, so it has no run with checks off. */
  private Optional<Column> renamable() {
    Predicate<Column> isUntagged =
        column ->
            load.pii().tags().stream()
                .noneMatch(tag -> tag.column().equalsIgnoreCase(column.name()));
    return measure
        .filter(isUntagged)
        .or(() -> columns.stream().filter(isUntagged).reduce((earlier, later) -> later));
  }

  private Injection renamed(Column column) {
    String other = column.name() + "_new";
    return spoilt(
        Fault.RENAMED,
        "'%s' comes as '%s'".formatted(column.name(), other),
        "select * rename (%s as %s) %s"
            .formatted(Sql.identifier(column.name()), Sql.identifier(other), latest.query()),
        0,
        "Put a 'not_null' test on '%s'.".formatted(column.name()));
  }

  private Injection rescaled(Column column) {
    String name = Sql.identifier(column.name());
    long rows = share(RESCALED_ONE_IN);
    String wider =
        column.type().startsWith("DECIMAL")
            ? "decimal(38, 10)"
            : column.type().contains("INT") ? "hugeint" : "double";
    return spoilt(
        Fault.RESCALED,
        "'%s' is 1,000 times too large in %d of its rows".formatted(column.name(), rows),
        replacing(name, "(%s::%s * 1000)::varchar".formatted(name, wider), rows),
        latest.rows() - rows,
        "Add to the load: rules: [{name: plausible, check: 'abs(%s) <= %s or %1$s is null'}]"
            .formatted(engine.identifier(column.name()).replace("'", "''"), bound(name)));
  }

  /** A round number that is about twice the largest that a column has ever had. */
  private String bound(String column) {
    String values =
        deliveries.stream()
            .map(each -> "select abs(%s::double) as size %s".formatted(column, each.query()))
            .collect(Collectors.joining(" union all "));
    String query =
        "select coalesce(max(size), 0)::varchar from (" + values + ") where isfinite(size)";
    return new BigDecimal(session.list(query, row -> row.text(0)).get(0))
        .multiply(BigDecimal.valueOf(2), new MathContext(2))
        .stripTrailingZeros()
        .toPlainString();
  }

  private Injection retyped(Column column) {
    return spoilt(
        Fault.RETYPED,
        "'%s' is the text 'offline' in one row".formatted(column.name()),
        replacing(Sql.identifier(column.name()), "'offline'", 1),
        latest.rows() - 1,
        "Set the load's 'tolerate' to 0, so that an unreadable row holds the run.");
  }

  /** Some rows that have a value get another. The column is text then, as in a CSV file. */
  private String replacing(String column, String value, long rows) {
    return """
        select * exclude (__weir_place, __weir_turn) replace (case when __weir_turn <= %2$d
          and %1$s is not null then %3$s else %1$s::varchar end as %1$s)
        from (%4$s) order by __weir_place"""
        .formatted(column, rows, value, drawn("(" + column + " = 0) nulls last, "));
  }

  private String some(long rows) {
    return "select * exclude (__weir_place, __weir_turn) from (%s) where __weir_turn <= %d order by __weir_place"
        .formatted(drawn(""), rows);
  }

  /**
   * The latest rows, each with its place in the delivery and its turn to be spoilt. Turns go by a
   * hash of the row, so they are the same however the delivery is sorted. Rows that are alike are
   * numbered, or their turns would all come together.
   *
   * @param preference sort keys that come before the hash, each followed by a comma
   */
  private String drawn(String preference) {
    return """
        select * exclude (__weir_hash, __weir_copy),
          row_number() over (order by %s hash(__weir_hash, __weir_copy)) as __weir_turn
        from (select *, row_number() over (partition by __weir_hash order by __weir_place) as __weir_copy
          from (select *, row_number() over () as __weir_place, hash(*columns(*)) as __weir_hash %s))"""
        .formatted(preference, latest.query());
  }

  /** The category of middling size goes. */
  private Injection missing(Column column) {
    String name = Sql.identifier(column.name());
    List<String> values =
        session.list(
            "select %1$s::varchar %2$s where %1$s is not null group by 1 order by count(*), 1"
                .formatted(name, latest.query()),
            row -> row.text(0));
    if (values.isEmpty()) {
      return thinned();
    }
    String value = values.get(values.size() / 2);
    return spoilt(
        Fault.MISSING,
        "it lacks the rows whose '%s' is '%s'".formatted(column.name(), value),
        "%s where %s::varchar is distinct from %s"
            .formatted(latest.query(), name, Sql.literal(value)),
        Long.MAX_VALUE,
        ("Add the test: select %1$s from {{ source('%2$s', '%3$s') }} group by 1"
                + " having max(_loaded_at) < (select max(_loaded_at) from {{ source('%2$s', '%3$s') }})")
            .formatted(engine.identifier(column.name()), load.sourceName(), load.tableName()));
  }

  private Injection thinned() {
    long kept = latest.rows() - share(MISSING_ONE_IN);
    return spoilt(
        Fault.MISSING,
        "it lacks half of its rows",
        some(kept),
        kept,
        ("Add the test: with sizes as (select _loaded_at, count(*) as size from {{ source('%s', '%s') }} group by 1)"
                + " select 1 from sizes having max_by(size, _loaded_at) < 0.7 * median(size)")
            .formatted(load.sourceName(), load.tableName()));
  }

  private Injection spoilt(Fault fault, String what, String rows, long good, String suggestion) {
    Recording delivery = recorder.write(latest.name(), latest.number(), rows);
    return new Injection(fault, what, delivery, Math.min(good, delivery.rows()), suggestion);
  }

  private long share(int oneIn) {
    return Math.max(1, latest.rows() / oneIn);
  }

  /** The columns that say nothing about a row's identity or time. */
  private Stream<Column> candidates() {
    List<String> taken =
        Stream.of(Stream.ofNullable(load.upsert().orderBy()), Stream.ofNullable(load.eventTime()))
            .flatMap(settings -> settings)
            .map(Setting::name)
            .toList();
    return columns.stream()
        .filter(column -> taken.stream().noneMatch(column.name()::equalsIgnoreCase))
        .filter(
            column ->
                !column.isNumber()
                    || load.key().stream()
                        .noneMatch(part -> part.name().equalsIgnoreCase(column.name())));
  }

  private boolean isCategory(Column column) {
    long values = distinct(column);
    return values >= 2 && values <= MOST_CATEGORIES && 2 * values <= latest.rows();
  }

  private long distinct(Column column) {
    String query = "select count(distinct %s) %s";
    return distinct.computeIfAbsent(
        column,
        any -> session.number(query.formatted(Sql.identifier(column.name()), latest.query())));
  }

  private Optional<Column> named(@Nullable String name) {
    return Optional.ofNullable(name).map(given -> ColumnNames.require(given, columns, load.name()));
  }

  private static Column requireNumber(Column column) {
    if (!column.isNumber()) {
      throw Problem.of(
              ErrorCode.INVALID_ARGUMENT,
              "--column takes a column of numbers, and '%s' is %s.",
              column.name(),
              column.type())
          .toException();
    }
    return column;
  }
}
