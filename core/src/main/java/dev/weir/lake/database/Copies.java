package dev.weir.lake.database;

import dev.weir.base.Sql;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Copies a lake's tables from one database to another, of whichever kinds they are. */
public final class Copies {
  /** What concerns only the running commands, or is copied in a way of its own. */
  private static final Set<String> UNCOPIED =
      Set.of("weir_format", "weir_claims", "weir_pending", "iceberg_tables");

  /** What a REST catalog has, which no backup changes. */
  private static final String SERVED = "weir_served";

  private static final String NAMESPACES = "iceberg_namespace_properties";
  private static final String OWN = " WHERE catalog_name = " + Sql.literal(CatalogEntry.CATALOG);

  private Copies() {}

  /** A private copy of one state, in the current format. */
  public static Database inMemory(Database source) {
    Optional<SqliteFile> whole = wholeFile(source);
    Database copy = whole.map(SqliteFile::copyInMemory).orElseGet(SqliteFile::empty);
    try {
      if (whole.isEmpty()) {
        fill(copy, source);
      }
      StoredFormat.migrate(copy);
      return copy;
    } catch (RuntimeException failure) {
      copy.close();
      throw failure;
    }
  }

  /** The same in the place of the source, with the source's locks. Closing it closes both. */
  public static Database standIn(Database source) {
    Database copy = new Database(inMemory(source).backend(), source.locks(), null);
    if (!source.isRemote()) {
      source.close();
    }
    return copy;
  }

  /** Writes one state into a new SQLite file, in the current format. */
  public static void toFile(Database source, Path file) {
    Optional<SqliteFile> whole = wholeFile(source);
    whole.ifPresent(original -> original.copyTo(file));
    try (Database copy = new SqliteFile(file).create()) {
      if (whole.isEmpty()) {
        fill(copy, source);
      }
      StoredFormat.migrate(copy);
      copy.execute("DELETE FROM " + SERVED);
    }
  }

  /**
   * Gives a database the rows of another of the same format, inside the caller's transaction. Other
   * Iceberg catalogs that it holds stay as they are.
   *
   * @param entries what its own catalog is to hold
   */
  public static void replace(Database target, Database source, List<CatalogEntry> entries) {
    for (String table : StoredFormat.tables()) {
      if (!UNCOPIED.contains(table) && !table.equals(SERVED)) {
        copyTable(target, source, table, source.columns(table));
      }
    }
    target.execute("DELETE FROM iceberg_tables" + OWN);
    entries.forEach(entry -> entry.insert(target, null));
  }

  /** A catalog that is one file is copied as one, with any other catalog that it holds. */
  private static Optional<SqliteFile> wholeFile(Database source) {
    return source.backend() instanceof SqliteBackend sqlite && source.mirror().isEmpty()
        ? Optional.of(sqlite.file()).filter(file -> !file.isAbsent())
        : Optional.empty();
  }

  private static void fill(Database copy, Database source) {
    source.read(
        () -> {
          StoredFormat.migrate(copy, StoredFormat.version(source));
          copy.write(() -> copyAll(copy, source));
          return Boolean.TRUE;
        });
  }

  /** The source may be of an older format, or hold only what Iceberg's own catalog has made. */
  private static void copyAll(Database copy, Database source) {
    for (String table : StoredFormat.tables()) {
      List<String> columns = copy.columns(table);
      boolean isThere =
          table.equals(NAMESPACES) ? !source.columns(table).isEmpty() : !columns.isEmpty();
      if (isThere && !UNCOPIED.contains(table)) {
        copyTable(copy, source, table, columns);
      }
    }
    List<String> columns = source.columns("iceberg_tables");
    if (source.mirror().isPresent()) {
      source.published().forEach(entry -> entry.insert(copy, null));
    } else if (!columns.isEmpty()) {
      copyTable(copy, source, "iceberg_tables", columns);
    }
  }

  private static void copyTable(
      Database target, Database source, String table, List<String> columns) {
    String rows = table.startsWith("iceberg_") ? table + OWN : table;
    String list = Sql.identifiers(columns);
    String insert =
        "INSERT INTO %s (%s) VALUES %s".formatted(table, list, Statement.marks(columns.size()));
    target.execute("DELETE FROM " + rows);
    source
        .backend()
        .scan(
            "SELECT " + list + " FROM " + rows,
            row -> target.execute(new Statement(insert, values(row, columns.size()))));
    target.backend().continueIds(table);
  }

  private static List<@Nullable Object> values(ResultSet row, int count) throws SQLException {
    List<@Nullable Object> values = new ArrayList<>(count);
    for (int column = 1; column <= count; column++) {
      values.add(row.getObject(column));
    }
    return values;
  }
}
