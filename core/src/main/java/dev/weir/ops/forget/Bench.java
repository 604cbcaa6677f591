package dev.weir.ops.forget;

import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.StoredRows;
import dev.weir.engine.duckdb.DuckDbStartup;
import dev.weir.lake.LakeTable;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import dev.weir.run.Workspace;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import org.apache.iceberg.BaseFileScanTask;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.PartitionSpecParser;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.ResidualEvaluator;

/**
 * One session that reads any state of the lake in turn, and keeps its temporary tables meanwhile.
 */
final class Bench implements AutoCloseable {
  private final DuckDbStartup engine;
  private final Session session;
  private final Deque<String> scratch = new ArrayDeque<>();
  private volatile Relations shown = Relations.NONE;

  Bench(Workspace workspace) {
    this.engine = workspace.startEngine();
    try {
      this.session = engine.bind(new Shown()).session();
    } catch (RuntimeException failure) {
      engine.close();
      throw failure;
    }
  }

  private final class Shown implements Relations {
    @Override
    public SortedSet<RelationName> names() {
      return shown.names();
    }

    @Override
    public Optional<Relation> find(RelationName name) {
      return shown.find(name);
    }
  }

  Session session() {
    return session;
  }

  /** The session, in which names mean these relations from now on. */
  Session over(Relations relations) {
    shown = relations;
    return session;
  }

  /** Keeps a query's rows until {@link #clear}, and gives the name of their table. */
  String keep(String query) {
    String name = "__weir_forget_" + scratch.size();
    session.execute("create or replace temp table " + name + " as " + query);
    scratch.push(name);
    return "temp.main." + name;
  }

  void clear() {
    while (!scratch.isEmpty()) {
      session.execute("drop table temp.main." + scratch.pop());
    }
  }

  long count(String query) {
    return session.number("select count(*) from " + Sql.enclosed(query));
  }

  List<Column> columns(Relation relation) {
    return session.storage().columns(relation.schema(), relation.properties());
  }

  /** The live rows of some files, in a table's columns and with their places. */
  StoredRows live(LakeTable table, List<FileScanTask> files) {
    return session.storage().scan(table, files);
  }

  /** All their rows, with those that position deletes hide. */
  StoredRows written(LakeTable table, List<FileScanTask> files) {
    return live(
        table, files.stream().map(each -> task(each.file(), List.of(), each.spec())).toList());
  }

  static FileScanTask task(DataFile file, List<DeleteFile> deletes, PartitionSpec spec) {
    return new BaseFileScanTask(
        file,
        deletes.toArray(DeleteFile[]::new),
        SchemaParser.toJson(spec.schema()),
        PartitionSpecParser.toJson(spec),
        ResidualEvaluator.unpartitioned(Expressions.alwaysTrue()));
  }

  @Override
  public void close() {
    session.close();
    engine.close();
  }
}
