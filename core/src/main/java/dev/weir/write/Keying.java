package dev.weir.write;

import dev.weir.base.Json;
import dev.weir.base.RelationName;
import dev.weir.engine.SqlDialect;
import dev.weir.lake.Relations;
import dev.weir.lake.Stage;
import dev.weir.project.loads.Scd;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a table tells its rows and their versions, with each column under its stored name.
 *
 * @param track the columns whose previous value is shown
 */
public record Keying(List<String> key, @Nullable String orderBy, Scd scd, List<String> track) {
  /** It does not begin with "weir.", since a rewrite of the table must keep it. */
  private static final String PROPERTY = "weir-history.keying";

  /** That under which a table's rows were written, if they were by key. */
  public static Optional<Keying> of(Relations lake, RelationName table) {
    return lake.findTable(table)
        .map(found -> found.properties().get(PROPERTY))
        .map(text -> Json.read(text, Keying.class));
  }

  /** Records a table's keying, or with null that it has none. */
  static void record(@Nullable Keying keying, Stage stage, RelationName table) {
    Annotations.setProperty(stage, table, PROPERTY, keying == null ? null : Json.write(keying));
  }

  /** The key's columns and the one that orders its versions. */
  public List<String> columns() {
    return Stream.concat(key.stream(), Stream.ofNullable(orderBy)).distinct().toList();
  }

  public @Nullable String orderSql(SqlDialect dialect) {
    return orderBy == null ? null : dialect.identifier(orderBy);
  }

  /** The columns that the table has besides those of the rows that come in. */
  public List<String> derived() {
    return scd == Scd.HISTORY ? Timeline.COLUMNS : track.stream().map(Keying::previous).toList();
  }

  /** The column that shows what a tracked one had before. */
  public static String previous(String column) {
    return "previous_" + column;
  }

  /** The column that says when a remembered deletion took place. */
  String deletedAt() {
    return orderBy == null ? Timeline.VALID_FROM : orderBy;
  }

  List<String> deletionColumns() {
    return Stream.concat(key.stream(), Stream.of(deletedAt())).distinct().toList();
  }

  /** The condition that two rows, each under an alias, have the same key. */
  public String sameKey(String left, String right, SqlDialect dialect) {
    return key.stream()
        .map(dialect::identifier)
        .map(column -> "%1$s.%3$s is not distinct from %2$s.%3$s".formatted(left, right, column))
        .collect(Collectors.joining(" and "));
  }

  /** Whether another tells the same keys and versions, however it spells them. */
  boolean identifiesAs(Keying other) {
    return folded(key).equals(folded(other.key))
        && String.valueOf(orderBy).equalsIgnoreCase(String.valueOf(other.orderBy));
  }

  boolean showsAs(Keying other) {
    return scd == other.scd && folded(track).equals(folded(other.track));
  }

  Keying renamed(SchemaChange.Rename rename) {
    UnaryOperator<String> name = old -> old.equals(rename.column()) ? rename.newName() : old;
    return new Keying(
        key.stream().map(name).toList(),
        orderBy == null ? null : name.apply(orderBy),
        scd,
        track.stream().map(name).toList());
  }

  private static Set<String> folded(List<String> names) {
    return names.stream().map(name -> name.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
  }
}
