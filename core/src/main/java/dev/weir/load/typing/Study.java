package dev.weir.load.typing;

import dev.weir.engine.LoadDialect;
import dev.weir.engine.Session;
import dev.weir.load.rows.RawTable;
import dev.weir.load.typing.Conventions.Style;
import dev.weir.load.typing.Conversion.Check;
import dev.weir.load.typing.Shape.Family;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Works out the notation and the type of columns whose values are not all plainly spelt. */
final class Study {
  private static final int MAX_PRECISION = 38;
  private static final int TELLING_FRACTIONS = 5;
  private static final Set<Shape> FOREIGN_NUMBERS =
      Set.of(Shape.COMMA, Shape.EITHER_COMMA, Shape.POINT_GROUPS, Shape.EITHER_POINT);
  private static final Set<Shape> FRACTIONS =
      Set.of(Shape.POINT, Shape.COMMA, Shape.EITHER_POINT, Shape.EITHER_COMMA);
  private static final Set<Shape> STANDARD_DATES = Set.of(Shape.ISO_DATE, Shape.TIMED, Shape.ZONED);

  private final Session session;
  private final LoadDialect sql;
  private final Conventions conventions;
  private final String rows;
  private final Profile profile;

  Study(Session session, Conventions conventions, String rows) {
    this.session = session;
    this.sql = session.loadDialect();
    this.conventions = conventions;
    this.rows = rows;
    this.profile = new Profile(session, conventions, rows);
  }

  /**
   * @param failed the guesses that were not confirmed
   * @param guesses all of them, since one column's notation can tell another's
   */
  List<Conversion> convert(List<Conversion> failed, List<Conversion> guesses) {
    List<RawColumn> columns = new ArrayList<>(failed.stream().map(Conversion::column).toList());
    profile.measure(columns);
    if (columns.stream()
        .filter(column -> familyOf(column) == Family.NUMBER)
        .anyMatch(column -> !Collections.disjoint(profile.of(column), FOREIGN_NUMBERS))) {
      List<RawColumn> witnesses =
          guesses.stream()
              .filter(guess -> guess.target().hasFractions() && !failed.contains(guess))
              .map(Conversion::column)
              .toList();
      profile.measure(witnesses);
      columns.addAll(witnesses);
    }
    List<RawColumn> figures =
        withFamily(columns, Family.NUMBER).stream().filter(column -> !holdsCodes(column)).toList();
    Map<Integer, Set<Shape>> numbers = profile.together(figures);
    Set<Integer> listing =
        figures.stream()
            .flatMap(column -> listsWithCommas(column).stream())
            .collect(Collectors.toSet());
    Map<Integer, Set<Shape>> dates = profile.together(withFamily(columns, Family.DATE));
    return columns.stream()
        .map(
            column ->
                switch (familyOf(column)) {
                  case NUMBER -> numbers(column, numbers, listing);
                  case DATE -> dates(column, dates);
                  default -> other(column);
                })
        .toList();
  }

  private List<RawColumn> withFamily(List<RawColumn> columns, Family family) {
    return columns.stream().filter(column -> familyOf(column) == family).toList();
  }

  private Family familyOf(RawColumn column) {
    Target target = column.target();
    if (target == null) {
      return Shape.familyOf(profile.of(column));
    }
    return target.isNumber()
        ? Family.NUMBER
        : target.isDateOrTimestamp() ? Family.DATE : Family.TEXT;
  }

  private Conversion other(RawColumn column) {
    Target target = column.target();
    if (target == null) {
      target = familyOf(column) == Family.BOOLEAN ? Target.inferred("BOOLEAN") : Target.TEXT;
    }
    return target.kind() == Target.Kind.TEXT
        ? Conversion.plain(sql, column, target)
        : Conversion.checked(sql, column, target, new Check(trimmed(column), "false", ""));
  }

  /**
   * @param all by delivery, the shapes of its columns of numbers
   * @param listing the deliveries in which one of those may be of lists. Its commas then settle
   *     neither its own notation nor another column's.
   */
  private Conversion numbers(RawColumn column, Map<Integer, Set<Shape>> all, Set<Integer> listing) {
    Target target = column.target();
    Check check =
        check(
            column,
            trimmed(column),
            Notation.UNKNOWN_MARK,
            (delivery, own) -> {
              Notation told = conventions.numbers(delivery, own, all.getOrDefault(delivery, own));
              boolean goesByLists =
                  own.contains(Shape.COMMA) ? target == null : told == Notation.DECIMAL_COMMA;
              return goesByLists && listing.contains(delivery) ? Notation.UNKNOWN_MARK : told;
            });
    if (target != null) {
      return Conversion.checked(sql, column, target, check);
    }
    boolean isText =
        holdsCodes(column)
            || profile.byDelivery(column).values().stream().anyMatch(Study::mixesMarks)
            || (conventions.style() == Style.SEED && !listsWithCommas(column).isEmpty());
    return firstThatFits(column, check, isText ? List.of() : numberTargets(column, check));
  }

  /** Without a fraction or a plain number among them, 123 456 789 is more likely a code. */
  private boolean holdsCodes(RawColumn column) {
    Set<Shape> shapes = profile.of(column);
    return column.target() == null
        && conventions.options().decimal() == null
        && Collections.disjoint(shapes, FRACTIONS)
        && (shapes.contains(Shape.POINT_GROUPS)
            || (shapes.contains(Shape.SPACE_GROUPS) && !shapes.contains(Shape.WHOLE)));
  }

  private static boolean mixesMarks(Set<Shape> shapes) {
    return shapes.containsAll(Set.of(Shape.POINT, Shape.COMMA));
  }

  /** The deliveries in which a column's 1,5 may as well be a list as a number. */
  private List<Integer> listsWithCommas(RawColumn column) {
    return profile.byDelivery(column).entrySet().stream()
        .filter(own -> column.target() == null && own.getValue().contains(Shape.COMMA))
        .map(Map.Entry::getKey)
        .filter(conventions::mayListWithCommas)
        .toList();
  }

  private List<Target> numberTargets(RawColumn column, Check check) {
    // To dbt, 12.0 is a whole number.
    String fraction = conventions.style() == Style.SEED ? "\\.0*[1-9]|[eE]" : "[.eE]";
    String query =
        "select bool_or(%s or %s), max(length(%s)), count_if(%s and %s) from (%s)"
            .formatted(
                check.doubtful(),
                sql.matches(column.standard(), fraction),
                sql.extract(column.standard(), "\\.(\\d*)", 1),
                sql.matches(column.standard(), "\\.\\d{10}"),
                sql.matches(column.standard(), "[1-9](\\.?\\d){14}"),
                Conversion.prepare(
                    rows, List.of(Conversion.checked(sql, column, Target.TEXT, check))));
    return session
        .list(query, row -> numberTargets(row.flag(0), row.number(1), row.number(2)))
        .get(0);
  }

  /**
   * @param longFractions how many values have 15 digits or more, of which ten are decimals
   */
  private List<Target> numberTargets(boolean hasFractions, long decimals, long longFractions) {
    Target decimal =
        Target.candidate(
            "DECIMAL(%d,%d)".formatted(MAX_PRECISION, Math.min(MAX_PRECISION, decimals)));
    if (hasFractions) {
      // Long fractions that are all some double's digits were doubles. A decimal would not do for
      // them, since the next smaller value has a decimal more.
      return List.of(
          longFractions >= TELLING_FRACTIONS
              ? Target.inferred("DOUBLE")
              : Target.candidate("DOUBLE"),
          decimal);
    }
    Target whole = Target.candidate("BIGINT");
    return conventions.style() == Style.SEED
        ? List.of(Target.candidate("INTEGER"), whole, decimal)
        : List.of(whole, decimal);
  }

  private Conversion dates(RawColumn column, Map<Integer, Set<Shape>> all) {
    Check check =
        check(
            column,
            conventions.formatted(sql, trimmed(column)),
            Notation.UNKNOWN_ORDER,
            (delivery, own) -> Conventions.dates(own, all.getOrDefault(delivery, own)));
    Target target = column.target();
    return target != null
        ? Conversion.checked(sql, column, target, check)
        : firstThatFits(column, check, dateTargets(profile.of(column), conventions.style()));
  }

  /** The types to try for a column of dates, best first. There is at least one. */
  static List<Target> dateTargets(Set<Shape> shapes, Style style) {
    if (style == Style.SEED && !STANDARD_DATES.containsAll(shapes)) {
      return List.of(Target.TEXT);
    }
    if (!shapes.contains(Shape.ZONED)) {
      return List.of(Target.inferred(shapes.contains(Shape.TIMED) ? "TIMESTAMP" : "DATE"));
    }
    Target instant = Target.inferred("TIMESTAMP WITH TIME ZONE");
    // dbt makes a plain timestamp, which loses nothing as long as every offset is zero.
    return style == Style.SEED
        ? List.of(new Target("TIMESTAMP", Target.Origin.DECLARED), instant)
        : List.of(instant);
  }

  /** A doubtful value is unreadable under any type but text, so it speaks against none. */
  private Conversion firstThatFits(RawColumn column, Check check, List<Target> targets) {
    for (Target target : targets) {
      Conversion conversion = Conversion.checked(sql, column, target, check);
      String misfits =
          "select count(*) from (select 1 from (%s) where %s and not %s limit 1)"
              .formatted(
                  Conversion.prepare(rows, List.of(conversion)),
                  conversion.misfit(),
                  conversion.doubtful());
      if (target.kind() != Target.Kind.TEXT && session.number(misfits) == 0) {
        return conversion;
      }
    }
    return Conversion.plain(sql, column, Target.TEXT);
  }

  private Check check(
      RawColumn column,
      String text,
      Notation unknown,
      BiFunction<Integer, Set<Shape>, Notation> choose) {
    Map<Notation, List<Integer>> deliveries = new EnumMap<>(Notation.class);
    profile
        .byDelivery(column)
        .forEach(
            (delivery, own) ->
                deliveries
                    .computeIfAbsent(choose.apply(delivery, own), unused -> new ArrayList<>())
                    .add(delivery));
    return new Check(
        byNotation(deliveries, notation -> notation.standard(sql, text)),
        byNotation(deliveries, notation -> notation.isDoubtful(sql, text)),
        conventions.doubt(unknown));
  }

  private static String byNotation(
      Map<Notation, List<Integer>> deliveries, Function<Notation, String> sql) {
    if (deliveries.size() == 1) {
      return sql.apply(deliveries.keySet().iterator().next());
    }
    StringBuilder cases = new StringBuilder("case");
    deliveries.forEach(
        (notation, numbers) ->
            cases.append(" when " + RawTable.among(numbers) + " then " + sql.apply(notation)));
    return cases + " end";
  }

  private String trimmed(RawColumn column) {
    return Patterns.trimmed(sql, column.text(sql));
  }
}
