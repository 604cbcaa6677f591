package dev.weir.lake.database;

import dev.weir.base.RelationName;
import dev.weir.base.WeirException;
import dev.weir.lake.locks.LockSpace;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One connection to the catalog's database, which threads take turns on. Its SQL must run on SQLite
 * and on PostgreSQL.
 *
 * <p>This is plain JDBC because JDBI adds about 70 ms to every start, even with class-data sharing.
 */
public final class Database implements AutoCloseable {
  private final Backend backend;
  private final LockSpace locks;
  private final @Nullable Mirror mirror;

  /** The statements of the transaction that is under way, if a mirror may need them. */
  private @Nullable List<Statement> journal;

  /** Reads the row that a result stands on. */
  @FunctionalInterface
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Acts on the row that a result stands on. */
  @FunctionalInterface
  public interface RowVisitor {
    void visit(ResultSet row) throws SQLException;
  }

  public Database(Backend backend) {
    this(backend, backend.locks(), null);
  }

  Database(Backend backend, LockSpace locks, @Nullable Mirror mirror) {
    this.backend = backend;
    this.locks = locks;
    this.mirror = mirror;
  }

  /** The same connection, with every write going through a mirror, which it closes too. */
  public Database mirroredBy(Mirror other) {
    return new Database(backend, locks, other);
  }

  public Optional<Mirror> mirror() {
    return Optional.ofNullable(mirror);
  }

  /** The lake's locks. Those on a server are this connection's, and end with it. */
  public LockSpace locks() {
    return locks;
  }

  /** Whether each query costs a round trip, so that one large one is better than many small. */
  public boolean isRemote() {
    return backend.isRemote();
  }

  /** Whether a commit crosses a network, to the database or to a REST catalog. */
  public boolean isNetworked() {
    return isRemote() || mirror != null;
  }

  public <T> List<T> list(String sql, RowReader<T> reader, @Nullable Object... parameters) {
    synchronized (backend) {
      return backend.list(Statement.of(sql, parameters), reader);
    }
  }

  public <T> Optional<T> first(String sql, RowReader<T> reader, @Nullable Object... parameters) {
    return list(sql, reader, parameters).stream().findFirst();
  }

  /** The whole number that a query gives, or 0 for null or no row. */
  public long number(String sql, @Nullable Object... parameters) {
    return first(sql, row -> row.getLong(1), parameters).orElse(0L);
  }

  /** Outside a transaction it is one of its own. Inside, it may fail only at the next query. */
  public void execute(String sql, @Nullable Object... parameters) {
    execute(Statement.of(sql, parameters));
  }

  public void execute(Statement statement) {
    synchronized (backend) {
      if (!backend.isInTransaction()) {
        write(() -> execute(statement));
        return;
      }
      backend.execute(statement);
      if (journal != null) {
        journal.add(statement);
      }
    }
  }

  /** Runs queries that all see one state of the database. It blocks no writer, nor they it. */
  public <T> T read(Supplier<T> queries) {
    return transaction(Backend.Purpose.READ, queries, result -> true);
  }

  /**
   * Runs statements as the database's only writer, and commits all of them or none. Behind a REST
   * catalog they are run again if another engine's commit came between.
   */
  public <T> T writeAndGet(Supplier<T> statements) {
    synchronized (backend) {
      return mirror == null
          ? writeIf(statements, result -> true)
          : mirror.write(() -> journaled(statements));
    }
  }

  /** As {@link #writeAndGet}, with no result. */
  public void write(Runnable statements) {
    writeAndGet(
        () -> {
          statements.run();
          return Boolean.TRUE;
        });
  }

  /** A transaction past any mirror, which is taken back unless its result is to be kept. */
  public <T> T writeIf(Supplier<T> statements, Predicate<T> keep) {
    return transaction(Backend.Purpose.WRITE, statements, keep);
  }

  /** Learns what other engines have done in a REST catalog. Call it outside a transaction. */
  public void refresh() {
    synchronized (backend) {
      if (mirror != null) {
        mirror.refresh();
      }
    }
  }

  /** The same, for some relations only. */
  public void refresh(Set<RelationName> names) {
    synchronized (backend) {
      if (mirror != null) {
        mirror.refresh(names);
      }
    }
  }

  /** The lake's tables and views, whoever wrote them. The caller provides the transaction. */
  public List<CatalogEntry> published() {
    List<CatalogEntry> stored = CatalogEntry.storedIn(this);
    return mirror == null ? stored : mirror.published(stored);
  }

  /**
   * Writes Weir's tables anew, so that they are no larger than need be and hold nothing deleted.
   *
   * @return false if another program's open transaction keeps old rows or pages in use
   */
  public boolean vacuum() {
    synchronized (backend) {
      return backend.vacuum(
          StoredFormat.tables().stream().filter(table -> table.startsWith("weir_")).toList());
    }
  }

  public void refuseWrites() {
    synchronized (backend) {
      backend.refuseWrites();
    }
  }

  /** The names of a table's columns; none if there is no such table. */
  public List<String> columns(String table) {
    synchronized (backend) {
      return backend.columns(table);
    }
  }

  public static @Nullable Long nullableLong(ResultSet row, String column) throws SQLException {
    long value = row.getLong(column);
    return row.wasNull() ? null : value;
  }

  @Override
  public void close() {
    synchronized (backend) {
      if (mirror != null) {
        mirror.close();
      }
      locks.close();
      backend.close();
    }
  }

  Backend backend() {
    return backend;
  }

  private <T> Mirror.Done<T> journaled(Supplier<T> work) {
    List<Statement> statements = new ArrayList<>();
    journal = statements;
    try {
      return new Mirror.Done<>(work.get(), statements);
    } finally {
      journal = null;
    }
  }

  private <T> T transaction(Backend.Purpose purpose, Supplier<T> work, Predicate<T> keep) {
    synchronized (backend) {
      if (backend.isInTransaction()) {
        throw new IllegalStateException("A transaction is already under way");
      }
      backend.begin(purpose);
      try {
        T result = work.get();
        if (keep.test(result)) {
          backend.commit();
        } else {
          backend.rollback();
        }
        return result;
      } catch (RuntimeException | Error failure) {
        try {
          backend.rollback();
        } catch (WeirException alreadyEnded) {
          // After some errors, such as a full disk, SQLite has ended the transaction by itself.
          failure.addSuppressed(alreadyEnded);
        }
        throw failure;
      }
    }
  }
}
