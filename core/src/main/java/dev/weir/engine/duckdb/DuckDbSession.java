package dev.weir.engine.duckdb;

import dev.weir.base.RelationName;
import dev.weir.base.Rows;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.EmbeddedSession;
import dev.weir.engine.ExportFormat;
import dev.weir.engine.LoadDialect;
import dev.weir.engine.QueryFacts;
import dev.weir.engine.Row;
import dev.weir.engine.RowChanges;
import dev.weir.engine.Scripting;
import dev.weir.engine.SqlDialect;
import dev.weir.engine.SqlException;
import dev.weir.engine.Storage;
import dev.weir.engine.TimeColumns;
import dev.weir.engine.Totals;
import dev.weir.engine.TypedRows;
import dev.weir.engine.duckdb.lineage.Resolver;
import dev.weir.engine.duckdb.trace.DuckDbTracer;
import dev.weir.engine.lineage.QueryInputs;
import dev.weir.engine.lineage.QueryLineage;
import dev.weir.engine.sql.Tokens;
import dev.weir.engine.trace.Tracer;
import dev.weir.lake.LakeTable;
import dev.weir.lake.Relation;
import java.io.OutputStream;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One connection to DuckDB, which has the lake's relations made current before each statement. */
final class DuckDbSession implements EmbeddedSession {
  private final Database database;
  private final LakeNames names;
  private final LakeCatalog catalog;
  private final QueryAnalyser analyser;
  private final Link link;
  private final ScratchFiles asides;
  private final Storage storage;
  private final Scripting scripting;
  private final DuckDbSyntax syntax;

  DuckDbSession(Database database, LakeNames names, LakeCatalog catalog, QueryAnalyser analyser) {
    this.database = database;
    this.names = names;
    this.catalog = catalog;
    this.analyser = analyser;
    this.asides = new ScratchFiles(database);
    this.link = database.connect(catalog::explain);
    this.storage =
        new DuckDbStorage(
            this, new ParquetWriter(database, catalog, link), catalog, database.shortcuts());
    this.scripting = new DuckDbScripting(database, names, catalog, link);
    this.syntax = new DuckDbSyntax(link, names);
  }

  @Override
  public SqlDialect dialect() {
    return new DuckDbDialect();
  }

  @Override
  public LoadDialect loadDialect() {
    return new DuckDbLoadDialect(this);
  }

  @Override
  public void keep(String name, String query) {
    execute("create or replace temp table " + name + " as " + query);
  }

  @Override
  public void view(String name, String query) {
    execute("create or replace temp view " + name + " as " + query);
  }

  @Override
  public void release(String name) {
    execute("drop table " + name);
  }

  @Override
  public List<Column> describe(String query) {
    // As a subquery, repeated names get a suffix, as they do in any table that is made from it.
    return linkFor(query)
        .list(
            "describe select * from " + Sql.enclosed(query),
            row -> new Column(row.getString(1), row.getString(2)));
  }

  @Override
  public void execute(String sql) {
    linkFor(sql).execute(sql);
  }

  @Override
  public String setAside(String query, Storage.RowOrder order) {
    Path file = asides.newFile();
    // The file is read only a few times, so it is written with the least effort.
    execute(
        """
        copy (%s) to %s (format parquet, parquet_version v2, compression lz4,
          row_group_size 32768, row_group_size_bytes %d, dictionary_size_limit 500,
          write_bloom_filter false, use_tmp_file false, preserve_order %s)"""
            .formatted(
                query,
                Sql.literal(file.toString()),
                database.rowGroupBytes() / 2,
                order == Storage.RowOrder.PREFERRED));
    return "read_parquet([{filename: %s}], hive_partitioning = false)"
        .formatted(Sql.literal(file.toString()));
  }

  @Override
  public Rows rows(String query, int limit) {
    List<String> labels = new ArrayList<>();
    List<List<@Nullable String>> values =
        linkFor(query)
            .list(
                "select cast(columns(*) as varchar) from "
                    + Sql.enclosed(query)
                    + " limit "
                    + limit,
                row -> {
                  List<@Nullable String> texts = texts(row);
                  while (labels.size() < texts.size()) {
                    labels.add(row.getMetaData().getColumnLabel(labels.size() + 1));
                  }
                  return texts;
                });
    return new Rows(
        values.isEmpty() ? describe(query).stream().map(Column::name).toList() : labels, values);
  }

  @Override
  public <T> List<T> list(String query, Function<Row, T> reader) {
    return linkFor(query).list(query, row -> reader.apply(new JdbcRow(row)));
  }

  @Override
  public TypedRows typedRows(String query) {
    JavaValues values = new JavaValues(describe(query));
    return new TypedRows(values.columns(), link.list(values.select(query), values::read));
  }

  @Override
  public long export(String statement, ExportFormat format, OutputStream output) {
    String query = asQuery(statement);
    return new Exporter(this, linkFor(query), database.scratchDirectory())
        .export(query, format, output);
  }

  @Override
  public String handOver(String query) {
    return query;
  }

  @Override
  public QueryFacts analyse(String query) {
    return analyser.analyse(link, query);
  }

  @Override
  public Set<RelationName> behindMacros(String query) {
    return catalog.definitions().propertiesFor(query).values().stream()
        .flatMap(macro -> names.candidates(Tokens.of(macro), names.searchPath()).stream())
        .flatMap(name -> names.relations().find(name).stream())
        .map(Relation::name)
        .collect(Collectors.toSet());
  }

  @Override
  public Optional<Set<RelationName>> reached() {
    return link.reach().relations();
  }

  @Override
  public QueryLineage lineage(String query, QueryInputs inputs) {
    return Resolver.lineage(query, inputs, syntax);
  }

  @Override
  public Optional<SqlException> syntaxError(String sql) {
    return QueryTree.parse(link, sql).syntaxError();
  }

  @Override
  public Tracer tracer() {
    return new DuckDbTracer(this, syntax);
  }

  @Override
  public Optional<RowChanges> changes(String query, Map<RelationName, String> earlier) {
    return new ChangeFinder(names, link, earlier).of(query, names.searchPath());
  }

  @Override
  public Optional<Totals> totals(String query, Map<RelationName, String> earlier) {
    return new ChangeFinder(names, link, earlier).totals(query, names.searchPath(), this);
  }

  @Override
  public boolean isRowByRow(String query, RelationName table) {
    return new RowByRow(names, link, table).holdsFor(query);
  }

  @Override
  public boolean keepsApart(String query, TimeColumns times) {
    QueryTree tree = QueryTree.parse(link, query);
    return tree.references().tables().stream()
        .filter(table -> table.parts().equals(List.of(times.table())))
        .findFirst()
        .flatMap(table -> RowPath.to(table, tree))
        .filter(path -> new TimeFlow(times).runsAlong(path))
        .isPresent();
  }

  @Override
  public String rowsNotIn(LakeTable table, LakeTable other) {
    return new TableScan(link.scans(), table).rowsNotIn(new TableScan(link.scans(), other));
  }

  @Override
  public Storage storage() {
    return storage;
  }

  @Override
  public Scripting scripting() {
    return scripting;
  }

  @Override
  public void close() {
    link.close();
    asides.delete();
  }

  @Override
  public String asQuery(String text) {
    ReadingStatement statement = ReadingStatement.of(text);
    if (!statement.explains()) {
      return statement.sql();
    }
    List<String> plans =
        list(
            statement.sql(),
            row -> "(" + Sql.literal(row.text(0)) + ", " + Sql.literal(row.text(1)) + ")");
    return "from (values " + String.join(", ", plans) + ") as plans(explain_key, explain_value)";
  }

  /** A user's statement that sets the path has every relation shown. This shows none. */
  void searchIn(String path) {
    link.execute("set search_path = " + Sql.literal(path));
  }

  private Link linkFor(String sql) {
    catalog.prepare(Tokens.of(sql), link);
    return link;
  }

  private static List<@Nullable String> texts(ResultSet row) throws SQLException {
    int width = row.getMetaData().getColumnCount();
    List<@Nullable String> texts = new ArrayList<>(width);
    for (int column = 1; column <= width; column++) {
      texts.add(row.getString(column));
    }
    return Collections.unmodifiableList(texts);
  }
}
