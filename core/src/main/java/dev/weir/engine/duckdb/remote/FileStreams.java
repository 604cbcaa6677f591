package dev.weir.engine.duckdb.remote;

import dev.weir.base.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionBuilder;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;

/** The table function that gives a scan's rows in their order, and has one file at a time. */
final class FileStreams implements DuckDBTableFunction<FileStreams.Stream, FileCursor, Void> {
  private static final String FUNCTION = "weir_stream";

  private final DuckDBConnection root;
  private final Map<String, Stream> open = new ConcurrentHashMap<>();

  /** Some files of a scan, for one statement, which may go through them more than once. */
  final class Stream {
    private final String name = UUID.randomUUID().toString();
    private final List<FileCursor> cursors = new CopyOnWriteArrayList<>();
    private final List<FileCursor.Column> columns = new ArrayList<>();
    private final RemoteScan scan;
    private final List<Integer> indexes;
    private final Reading reading;

    private Stream(RemoteScan scan, List<Integer> indexes, Reading reading) {
      this.scan = scan;
      this.indexes = indexes;
      this.reading = reading;
      // DuckDB asks for the first column if it needs none, and this one costs nothing.
      columns.add(new FileCursor.Column(RemoteScan.FILE, Carrier.BIGINT));
      columns.add(new FileCursor.Column(RemoteScan.POSITION, Carrier.BIGINT));
      scan.fields()
          .forEach(field -> columns.add(new FileCursor.Column(field.alias(), Carrier.of(field))));
    }

    String sql() {
      String fields =
          scan.fields().stream()
              .map(field -> "cast(%1$s as %2$s) as %1$s".formatted(field.alias(), field.type()))
              .collect(Collectors.joining(", "));
      return "select %s, %s, %s from %s(%s)"
          .formatted(fields, RemoteScan.FILE, RemoteScan.POSITION, FUNCTION, Sql.literal(name));
    }

    void close() {
      open.remove(name);
      cursors.forEach(FileCursor::close);
    }
  }

  private FileStreams(DuckDBConnection root) {
    this.root = root;
  }

  static FileStreams register(DuckDBConnection connection, DuckDBConnection root)
      throws SQLException {
    FileStreams streams = new FileStreams(root);
    try (DuckDBTableFunctionBuilder builder = DuckDBFunctions.tableFunction()) {
      builder
          .withName(FUNCTION)
          .withParameter(String.class)
          .withProjectionPushdown()
          .withFunction(streams)
          .register(connection);
    }
    return streams;
  }

  Stream open(RemoteScan scan, List<Integer> indexes, Reading reading) {
    Stream stream = new Stream(scan, indexes, reading);
    open.put(stream.name, stream);
    return stream;
  }

  @Override
  public Stream bind(DuckDBTableFunctionBindInfo info) {
    Stream stream = Objects.requireNonNull(open.get(info.getParameter(0).getString()));
    stream.columns.forEach(column -> info.addResultColumn(column.name(), column.carrier().type()));
    info.setCardinality(
        stream.scan.tasks(stream.indexes).stream()
            .mapToLong(task -> task.file().recordCount())
            .sum(),
        false);
    return stream;
  }

  @Override
  public FileCursor init(DuckDBTableFunctionInitInfo info) {
    Stream stream = info.getBindData();
    List<FileCursor.Column> wanted = new ArrayList<>();
    for (long index = 0; index < info.getColumnCount(); index++) {
      wanted.add(stream.columns.get((int) info.getColumnIndex(index)));
    }
    info.setMaxThreads(1);
    FileCursor cursor = new FileCursor(root, stream.scan, stream.indexes, wanted);
    stream.cursors.add(cursor);
    return cursor;
  }

  @Override
  public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter output) {
    Stream stream = info.getBindData();
    FileCursor cursor = info.getInitData();
    return stream.reading.noting(() -> cursor.next(output));
  }
}
