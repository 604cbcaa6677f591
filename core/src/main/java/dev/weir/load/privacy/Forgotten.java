package dev.weir.load.privacy;

import static dev.weir.load.rows.RawTable.REASON;
import static dev.weir.load.rows.RawTable.RECORD;
import static dev.weir.load.typing.TypedRows.FILTERED;

import dev.weir.base.PiiTag;
import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.LoadDialect;
import dev.weir.engine.Session;
import dev.weir.engine.SqlDialect;
import dev.weir.engine.Storage;
import dev.weir.lake.Stage;
import dev.weir.lake.erasure.Erasure;
import dev.weir.load.typing.TypedRows;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.Seed;
import dev.weir.write.ColumnNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps forgotten people out of the rows that are on their way into one table. */
public final class Forgotten {
  private final LoadDialect sql;
  private final List<Watch> watches;

  /**
   * One column that is watched for some people.
   *
   * @param blanked the columns that they lose; none if they lose the row
   * @param named a condition for a row whose column has their value
   * @param inRecord the same for a row that has nothing but its raw text
   */
  private record Watch(Column key, List<Column> blanked, String named, String inRecord) {}

  /** Where the values of a key column come from, which decides how they are best recognised. */
  @FunctionalInterface
  private interface Lookup {
    String named(Column key, Identifiers.Recogniser people);
  }

  private Forgotten(LoadDialect sql, List<Watch> watches) {
    this.sql = sql;
    this.watches = watches;
  }

  /**
   * For a load, whose rows are read several times. Each distinct value is digested only once.
   *
   * @param presentName the name that a column has after its approved renames
   */
  public static Forgotten inLoad(
      Session session,
      Stage stage,
      RelationName table,
      List<PiiTag> tags,
      TypedRows rows,
      UnaryOperator<String> presentName) {
    return of(
        session,
        keysOf(stage, table, tags, presentName),
        rows.columns(),
        presentName,
        (key, people) -> {
          String name = session.dialect().identifier(key.name());
          String found =
              session.setAside(
                  "select * from (select distinct %s as value from (%s) where not %s) where %s"
                      .formatted(name, rows.query(), FILTERED, people.names("value", key.type())),
                  Storage.RowOrder.IRRELEVANT);
          return session.number("select count(*) from " + found) == 0
              ? "false"
              : "(%s in (select %s from %s)) is true"
                  .formatted(name, session.dialect().cast("value", key.type()), found);
        });
  }

  /** The rows of a model, a snapshot or a seed, less what its own tags say is forgotten. */
  public static String without(Session session, Stage stage, RelationNode node, String query) {
    Map<String, List<Erasure>> keys =
        node.pii().entries().isEmpty() && !(node instanceof Seed)
            ? Map.of()
            : keysOf(stage, node.relation(), node.pii().tags(), UnaryOperator.identity());
    if (keys.isEmpty()) {
      return query;
    }
    SqlDialect sql = session.dialect();
    List<Column> columns = session.describe(query);
    Forgotten forgotten =
        of(
            session,
            keys,
            columns,
            UnaryOperator.identity(),
            (key, people) ->
                "(" + people.names(sql.identifier(key.name()), key.type()) + ") is true");
    Map<String, String> blanks = forgotten.blanks();
    String values =
        columns.stream()
            .map(Column::name)
            .map(
                name ->
                    blanks.getOrDefault(name, sql.identifier(name)) + " as " + sql.identifier(name))
            .collect(Collectors.joining(", "));
    return "select %s from %s where not %s"
        .formatted(
            blanks.isEmpty() ? "*" : values,
            Sql.enclosed(query),
            forgotten.any(watch -> watch.blanked().isEmpty() ? watch.named() : "false"));
  }

  private static Map<String, List<Erasure>> keysOf(
      Stage stage, RelationName table, List<PiiTag> tags, UnaryOperator<String> presentName) {
    Map<String, List<Erasure>> keys = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Erasure erasure : stage.base().erasures()) {
      Stream.concat(
              tags.stream()
                  .filter(tag -> erasure.subject().equalsIgnoreCase(tag.subject()))
                  .map(PiiTag::column),
              erasure.keys().stream()
                  .filter(place -> place.table().equals(table))
                  .map(Erasure.Place::column))
          .map(presentName)
          .forEach(column -> keys.computeIfAbsent(column, any -> new ArrayList<>()).add(erasure));
    }
    return keys;
  }

  private static Forgotten of(
      Session session,
      Map<String, List<Erasure>> keys,
      List<Column> columns,
      UnaryOperator<String> presentName,
      Lookup lookup) {
    IdentifierSql identifiers = new IdentifierSql(session.loadDialect());
    List<Watch> watches = new ArrayList<>();
    for (Column key : columns) {
      Map<List<String>, List<Erasure>> alike = new LinkedHashMap<>();
      for (Erasure erasure : keys.getOrDefault(key.name(), List.of())) {
        alike.computeIfAbsent(erasure.columns(), any -> new ArrayList<>()).add(erasure);
      }
      String texts =
          identifiers.candidates(RECORD, key.name(), OptionalInt.of(columns.indexOf(key)));
      alike.forEach(
          (names, erasures) -> {
            List<Column> blanked =
                names.stream()
                    .flatMap(
                        name -> ColumnNames.findColumn(presentName.apply(name), columns).stream())
                    .toList();
            if (blanked.isEmpty() == names.isEmpty()) {
              for (Digested people : Digested.of(session, erasures.stream().distinct().toList())) {
                watches.add(
                    new Watch(
                        key,
                        blanked,
                        lookup.named(key, people),
                        identifiers.anyOf(texts, key.type(), people)));
              }
            }
          });
    }
    return new Forgotten(session.loadDialect(), watches);
  }

  /**
   * Counts the people's rows as filtered. One that is only to be blanked goes too if it has a
   * reason, since quarantine would keep its whole record.
   */
  public TypedRows filter(TypedRows rows) {
    if (watches.isEmpty()) {
      return rows;
    }
    String going =
        any(
            watch ->
                "case when %s is null then %s when %s is null then (%s) is true else %s end"
                    .formatted(
                        REASON,
                        watch.blanked().isEmpty() ? watch.named() : "false",
                        sql.identifier(watch.key().name()),
                        watch.inRecord(),
                        watch.named()));
    return rows.withValues(Map.of(FILTERED, FILTERED + " or " + going));
  }

  /** Some rows less those that will be blanked, which no finding may show as they came. */
  public String showable(String rows) {
    return blanks().isEmpty()
        ? rows
        : "select * from (%s) where not %s".formatted(rows, any(Watch::named));
  }

  /** Blanks the people's fields, once the rules have judged the rows as they came. */
  public TypedRows blank(TypedRows rows) {
    return blanks().isEmpty() ? rows : filter(rows).withValues(blanks());
  }

  private String any(Function<Watch, String> condition) {
    return Stream.concat(Stream.of("false"), watches.stream().map(condition))
        .collect(Collectors.joining(" or ", "(", ")"));
  }

  /** The new value of each column that somebody loses. */
  private Map<String, String> blanks() {
    Map<String, String> values = new HashMap<>();
    for (Column column : watches.stream().flatMap(each -> each.blanked().stream()).toList()) {
      String named = any(watch -> watch.blanked().contains(column) ? watch.named() : "false");
      values.put(
          column.name(),
          "case when not %s then %s end".formatted(named, sql.identifier(column.name())));
    }
    return values;
  }
}
