package dev.weir.connectors.spark;

import dev.weir.base.EngineChoice;
import dev.weir.base.EngineKind;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.Rows;
import dev.weir.connectors.spark.connect.Cluster;
import dev.weir.connectors.spark.connect.Gear;
import dev.weir.connectors.spark.connect.Link;
import dev.weir.connectors.spark.dialect.SparkDialect;
import dev.weir.connectors.spark.load.SparkLoadDialect;
import dev.weir.connectors.spark.sql.Binder;
import dev.weir.connectors.spark.sql.LakeNames;
import dev.weir.connectors.spark.sql.Sizes;
import dev.weir.connectors.spark.sql.Statement;
import dev.weir.connectors.spark.storage.Registrations;
import dev.weir.connectors.spark.storage.SparkStorage;
import dev.weir.connectors.spark.storage.TableChanges;
import dev.weir.connectors.spark.storage.TableReader;
import dev.weir.engine.ClusterEngine;
import dev.weir.engine.Column;
import dev.weir.engine.ExportFormat;
import dev.weir.engine.LoadDialect;
import dev.weir.engine.Names;
import dev.weir.engine.QueryFacts;
import dev.weir.engine.Row;
import dev.weir.engine.RowChanges;
import dev.weir.engine.Session;
import dev.weir.engine.SqlDialect;
import dev.weir.engine.Storage;
import dev.weir.engine.TypedRows;
import dev.weir.engine.lineage.QueryInputs;
import dev.weir.engine.lineage.QueryLineage;
import dev.weir.lake.LakeTable;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser;
import org.apache.spark.sql.connect.Dataset;
import org.apache.spark.sql.connect.SparkSession;

/** One thread's session on Spark. It connects when a statement first has to run. */
public final class ConnectSession implements Session {
  private final ClusterEngine.Setting setting;
  private final Map<String, String> settings;
  private final SqlDialect dialect = new SparkDialect(this);
  private final TableReader reader;
  private final Binder binder;
  private final Sender sender;
  private final WorkingRows working;
  private final Results results;

  ConnectSession(
      ClusterEngine.Setting setting,
      Cluster cluster,
      Registrations registrations,
      Map<String, String> settings) {
    this.setting = setting;
    this.settings = settings;
    LakeNames names = LakeNames.of(setting.relations(), setting.options());
    this.reader = new TableReader(registrations, dialect);
    this.binder =
        new Binder(
            names,
            reader,
            setting.handover(),
            dialect,
            Boolean.parseBoolean(settings.get("spark.sql.ansi.doubleQuotedIdentifiers"))
                ? Statement.DoubleQuotes.NAME
                : Statement.DoubleQuotes.TEXT);
    this.sender = new Sender(setting, cluster, settings, names, binder, registrations);
    this.working = sender.working();
    this.results = new Results(sender, dialect);
  }

  /** The session on the server, which may serve another step after this one has closed. */
  public Link link() {
    return sender.link();
  }

  @Override
  public SqlDialect dialect() {
    return dialect;
  }

  @Override
  public LoadDialect loadDialect() {
    return new SparkLoadDialect(dialect, binder::parse);
  }

  @Override
  public List<Column> describe(String query) {
    return results.describe(query);
  }

  @Override
  public void execute(String sql) {
    for (String each : Statement.split(sql)) {
      Statement statement = binder.parse(each);
      if (!(statement.tree() instanceof SqlBaseParser.DmlStatementContext)
          && !statement.isQuery()) {
        link().spend();
      }
      sender.send(
          statement,
          (spark, bound) ->
              statement.isQuery() ? spark.sql(bound).collectAsList() : spark.sql(bound));
    }
  }

  @Override
  public void keep(String name, String query) {
    define(query, (rows, inputs) -> working.keep(name, rows, inputs));
  }

  @Override
  public void view(String name, String query) {
    define(query, (rows, inputs) -> working.view(name, rows, inputs.bytes()));
  }

  private void define(String query, BiConsumer<Dataset<?>, Sizes.Inputs> naming) {
    Statement statement = binder.parse(query);
    Sizes.Inputs inputs = working.inputsOf(statement);
    sender.send(
        statement,
        inputs,
        (spark, sql) -> {
          naming.accept(Sender.rowsOf(spark, sql), inputs);
          return true;
        });
  }

  /** As {@link #view(String, String)}, for rows that no SQL gives. */
  public void view(String name, Function<SparkSession, Dataset<?>> rows) {
    link().run("", spark -> working.view(name, rows.apply(spark), Sizes.LARGE));
  }

  @Override
  public void release(String name) {
    working.release(name);
  }

  @Override
  public <T> T overFewRows(Supplier<T> work) {
    return sender.in(Gear.INTERPRETED, work);
  }

  @Override
  public String setAside(String query, Storage.RowOrder order) {
    return reader.relation(setting.scratch().keep(this, query, order));
  }

  @Override
  public Rows rows(String query, int limit) {
    return results.rows(query, describe(query), limit);
  }

  @Override
  public <T> List<T> list(String query, Function<Row, T> rowReader) {
    return results.list(query, rowReader);
  }

  @Override
  public TypedRows typedRows(String query) {
    return results.typedRows(query);
  }

  @Override
  public long export(String statement, ExportFormat format, OutputStream output) {
    String rows = handOver(asQuery(statement));
    return setting.handover().embedded(embedded -> embedded.export(rows, format, output));
  }

  @Override
  public String handOver(String query) {
    LakeTable rows =
        setting.scratch().keep(this, results.storable(query), Storage.RowOrder.PREFERRED);
    return setting
        .handover()
        .embedded(embedded -> embedded.storage().scan(rows).columnsOnly(embedded.dialect()));
  }

  @Override
  public String asQuery(String text) {
    List<String> statements = Statement.split(text);
    if (statements.size() != 1) {
      throw Problem.of(
              ErrorCode.INVALID_ARGUMENT,
              "%s",
              statements.isEmpty()
                  ? "The query is empty."
                  : "Only one statement can be run at a time.")
          .toException();
    }
    Statement statement = binder.parse(statements.get(0));
    if (statement.isQuery()) {
      return statement.text();
    }
    if (statement.tree() instanceof SqlBaseParser.ExplainContext explain
        && explain.statement() instanceof SqlBaseParser.StatementDefaultContext) {
      String plan = sender.send(statement, (spark, sql) -> spark.sql(sql).first().getString(0));
      return "select 'plan' as explain_key, " + dialect.literal(plan) + " as explain_value";
    }
    throw Problem.of(
            ErrorCode.NOT_SUPPORTED,
            "%s is refused on Spark, because this command only reads.",
            statement.tree().getStart().getText().toUpperCase(Locale.ROOT))
        .withHint("Use a query or EXPLAIN. DESCRIBE and SHOW work without --engine spark.")
        .toException();
  }

  @Override
  public QueryFacts analyse(String query) {
    return binder.analyse(query);
  }

  @Override
  public Optional<Set<RelationName>> reached() {
    return binder.reached();
  }

  @Override
  public QueryLineage lineage(String query, QueryInputs inputs) {
    return setting.handover().embedded(embedded -> embedded.lineage(query, inputs));
  }

  @Override
  public Optional<RowChanges> changes(String query, Map<RelationName, String> earlier) {
    return new TableChanges(this, reader, setting.relations(), earlier).of(query);
  }

  @Override
  public Names names() {
    return binder;
  }

  @Override
  public Storage storage() {
    return new SparkStorage(
        this, reader, setting.options(), new EngineChoice(EngineKind.SPARK, settings));
  }

  @Override
  public void close() {
    sender.close();
  }
}
