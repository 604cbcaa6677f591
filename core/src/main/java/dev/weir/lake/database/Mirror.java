package dev.weir.lake.database;

import dev.weir.base.RelationName;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.iceberg.TableMetadata;

/**
 * Keeps the database's Iceberg catalog equal to another one, which is the one that other engines
 * use. But for {@link #announce}, it is called under the database's monitor.
 */
public interface Mirror extends AutoCloseable {
  /** What the work of a transaction gave, and the statements by which it can be done again. */
  record Done<T>(T result, List<Statement> statements) {}

  /** Runs work in a transaction, perhaps several times, and commits it here and there. */
  <T> T write(Supplier<Done<T>> work);

  /**
   * Tells of a new table before its files are written. Other engines see nothing of it yet.
   *
   * @return the table under the UUID and in the folder that it is to have
   */
  TableMetadata announce(RelationName name, TableMetadata draft);

  /** Learns what other engines have done. Call it outside a transaction. */
  void refresh();

  /** The same, for some relations only. */
  void refresh(Set<RelationName> names);

  /** The catalog's entries, given those that the database holds. */
  List<CatalogEntry> published(List<CatalogEntry> stored);

  /** Lets this lake write the tables that a lake with another state has published. */
  void takeOver();

  @Override
  void close();
}
