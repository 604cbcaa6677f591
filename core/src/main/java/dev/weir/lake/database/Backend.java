package dev.weir.lake.database;

import dev.weir.lake.locks.LockSpace;
import java.util.List;

/** What differs between SQLite and PostgreSQL. Its user synchronizes on it. */
public interface Backend extends AutoCloseable {
  /** What a transaction is for. */
  enum Purpose {
    /** It sees one state of the database, and blocks no writer, nor they it. */
    READ,
    /** It is the only writer, and keeps other programs from writing Iceberg's catalog too. */
    WRITE
  }

  /** Whether it is across a network, where each query costs a round trip. */
  boolean isRemote();

  LockSpace locks();

  <T> List<T> list(Statement query, Database.RowReader<T> reader);

  /** Hands on the rows of a query inside a transaction, and holds only a few of them at a time. */
  void scan(String query, Database.RowVisitor visitor);

  /**
   * Inside a transaction, the statement may wait for the next query or the commit, and fail then.
   */
  void execute(Statement statement);

  boolean isInTransaction();

  void begin(Purpose purpose);

  /** The commit is durable when this returns. After a failure, call {@link #rollback}. */
  void commit();

  void rollback();

  /** The names of a table's columns; none if there is no such table. */
  List<String> columns(String table);

  /** A statement of a migration, in this database's own words. */
  String definition(String statement);

  /** Makes the database ready for its first transaction. */
  void prepare();

  /** Lets the ids that the database hands out for a table go on after those that were copied in. */
  void continueIds(String table);

  void refuseWrites();

  /**
   * Writes tables anew, so that they hold nothing deleted.
   *
   * @return false if old rows or pages had to stay
   */
  boolean vacuum(List<String> tables);

  @Override
  void close();
}
