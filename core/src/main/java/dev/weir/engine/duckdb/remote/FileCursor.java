package dev.weir.engine.duckdb.remote;

import dev.weir.lake.store.LocalCopies;
import dev.weir.lake.warehouse.Fetcher;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBTableFunctionState;
import org.jspecify.annotations.Nullable;

/** Fetches a scan's files one by one, and has DuckDB read each on a connection of its own. */
final class FileCursor implements DuckDBTableFunctionState {
  private final DuckDBConnection root;
  private final RemoteScan scan;
  private final Iterator<Integer> indexes;
  private final List<Column> columns;
  private LocalCopies copies = LocalCopies.NONE;
  private @Nullable DuckDBConnection connection;
  private @Nullable DuckDBChunkedResult rows;

  /** A column of the scan's relation. */
  record Column(String name, Carrier carrier) {}

  FileCursor(DuckDBConnection root, RemoteScan scan, List<Integer> indexes, List<Column> columns) {
    this.root = root;
    this.scan = scan;
    this.indexes = indexes.iterator();
    this.columns = columns;
  }

  /** Hands on the next chunk, and gives its number of rows: 0 after the last. */
  synchronized long next(DuckDBDataChunkWriter output) {
    while (rows == null || !rows.nextChunk()) {
      close();
      if (!indexes.hasNext()) {
        return 0;
      }
      rows = open(List.of(indexes.next()));
    }
    DuckDBDataChunkReader chunk = rows.chunk();
    for (int index = 0; index < columns.size(); index++) {
      columns
          .get(index)
          .carrier()
          .copy(chunk.vector(index), output.vector(index), chunk.rowCount());
    }
    return chunk.rowCount();
  }

  private DuckDBChunkedResult open(List<Integer> file) {
    copies = new Fetcher(scan.table().warehouse()).pass(RemoteScan.contents(scan.tasks(file)));
    String values =
        columns.stream()
            .map(column -> "cast(" + column.name() + " as " + column.carrier() + ")")
            .collect(Collectors.joining(", "));
    try {
      connection = root.duplicate();
      return connection
          .prepare("select " + values + " from (" + scan.rows(file, copies) + ")")
          .query();
    } catch (SQLException failure) {
      throw new IllegalStateException(failure.getMessage(), failure);
    }
  }

  /** Lets go of the file that it is at. */
  @Override
  public synchronized void close() {
    try (LocalCopies ignored = copies;
        DuckDBConnection alsoIgnored = connection) {
      if (rows != null) {
        rows.close();
      }
    } catch (SQLException failure) {
      throw new IllegalStateException("DuckDB could not close a connection", failure);
    } finally {
      copies = LocalCopies.NONE;
      connection = null;
      rows = null;
    }
  }
}
