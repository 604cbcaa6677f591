package dev.weir.jdbc.read;

import dev.weir.base.Digest;
import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.engine.Storage.RowOrder;
import dev.weir.jdbc.Database;
import dev.weir.jdbc.TableName;
import dev.weir.jdbc.dialect.SourceColumn;
import dev.weir.load.rows.DeliveredNames;
import dev.weir.load.source.Slices;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.LoadDefinition.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The columns that, with the cursor, tell one row of the source from another.
 *
 * @param columns with the cursor first
 * @param scope changes when a row's digest would
 */
record Identity(Kind kind, List<Integer> columns, List<String> names, String scope) {
  /** Where the columns come from. */
  enum Kind {
    PRIMARY_KEY,
    /** The load's {@code identity} or a key, which the database does not enforce. */
    NAMED,
    /** For want of a key, all the columns that the source had at first. */
    VALUES
  }

  static Identity choose(
      JdbcFeed feed,
      Database database,
      Extract extract,
      Cursor cursor,
      Position start,
      LoadDefinition load) {
    TableName table = feed.table();
    List<Integer> primary = table == null ? List.of() : find(table.primaryKey(database), extract);
    List<Integer> earlier = find(start.identity(), extract);
    List<Integer> chosen;
    Kind kind = Kind.NAMED;
    if (!feed.identity().isEmpty()) {
      chosen = feed.identity().stream().map(extract::require).toList();
    } else if (load.mode() == Mode.UPSERT) {
      chosen = primary.isEmpty() ? extract.key() : primary;
    } else {
      // A new column or a new key must not make the old rows look new.
      chosen = !earlier.isEmpty() ? earlier : !primary.isEmpty() ? primary : extract.all();
      kind = Kind.VALUES;
    }
    if (table != null
        && !primary.isEmpty()
        && chosen.stream().sorted().toList().equals(primary.stream().sorted().toList())) {
      String name = table.sql(database);
      boolean unique = database.run(open -> database.dialect().hasUniqueKey(open, name));
      kind = unique ? Kind.PRIMARY_KEY : Kind.NAMED;
    }
    List<Integer> columns =
        Stream.concat(Stream.of(cursor.number()), chosen.stream()).distinct().toList();
    List<String> scope = new ArrayList<>(List.of(feed.name()));
    columns.forEach(number -> scope.add(spelling(extract.column(number))));
    List<String> names = chosen.stream().map(number -> extract.column(number).name()).toList();
    return new Identity(kind, columns, names, Digest.of(scope).substring(0, 16));
  }

  /** Whole numbers are spelt alike however wide their type is. */
  private static String spelling(SourceColumn column) {
    String type = column.decoder().isWholeNumber() ? "BIGINT" : column.decoder().type();
    return DeliveredNames.fold(column.name()) + " " + type;
  }

  /** The columns that have some names, or none unless the source has them all. */
  private static List<Integer> find(List<String> names, Extract extract) {
    List<Integer> found = names.stream().map(extract::find).flatMap(Optional::stream).toList();
    return found.size() == names.size() ? found : List.of();
  }

  /**
   * A digest of some columns of a spooled row, which is the same in every version of the engine.
   */
  String digest(List<Integer> of) {
    return of.stream()
        .map(Extract::text)
        .map("coalesce(strlen(%1$s) || ':' || %1$s, '-')"::formatted)
        .collect(
            Collectors.joining(", ", "md5_number(concat(" + Sql.literal(scope) + ", ", "))::uuid"));
  }

  /** Spooled rows with their {@code identity}, and with a {@code copy} that numbers equal ones. */
  String identified(Extract.Rows rows, Session session) {
    String digested =
        "from "
            + session.setAside(
                "select *, %s as identity from (%s)".formatted(digest(columns), rows.query()),
                RowOrder.IRRELEVANT);
    String single = "select *, 1::bigint as copy " + digested;
    if (kind == Kind.PRIMARY_KEY) {
      return single;
    }
    String repeated =
        Slices.forRows(session, rows.count())
            .collect(
                slice ->
                    "select identity from (%s) group by 1 having count(*) > 1"
                        .formatted(slice.of(digested, "identity")));
    return session.number("select count(*) from (" + repeated + ")") == 0
        ? single
        : """
      %1$s anti join (%2$s) using (identity) union all
      select *, row_number() over (partition by identity) %3$s semi join (%2$s) using (identity)"""
            .formatted(single, repeated, digested);
  }
}
