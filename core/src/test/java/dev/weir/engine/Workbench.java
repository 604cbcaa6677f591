package dev.weir.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weir.base.Cancellation;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.RunRecord;
import dev.weir.base.RunStatus;
import dev.weir.base.WeirException;
import dev.weir.engine.duckdb.DuckDbStartup;
import dev.weir.lake.Lake;
import dev.weir.lake.LakeSettings;
import dev.weir.lake.PublishResult;
import dev.weir.lake.Relations;
import dev.weir.lake.Stage;
import dev.weir.write.Layout;
import dev.weir.write.Write;
import dev.weir.write.WriteResult;
import dev.weir.write.Writer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.iceberg.Table;

/** A real lake with one stage, and an engine on that stage. */
public final class Workbench implements AutoCloseable {
  /** Opens the engine under test. */
  public interface EngineFactory {
    Engine open(EngineOptions options, Relations relations, Cancellation cancellation);
  }

  public static final EngineFactory DUCKDB =
      (options, relations, cancellation) ->
          DuckDbStartup.begin(options, cancellation).bind(relations);

  private final Cancellation cancellation = new Cancellation();
  private final Path directory;
  private final Lake lake;
  private final Stage stage;
  private final Engine engine;
  private final Session session;

  public Workbench(Path directory, EngineFactory factory) {
    this(LakeSettings.inProject(directory), factory);
  }

  public Workbench(LakeSettings settings, EngineFactory factory) {
    this.directory = settings.directory();
    lake = Lake.openForWriting(settings);
    stage = lake.stage("run");
    engine = factory.open(options("lake", Map.of()), stage, cancellation);
    session = engine.session();
  }

  public static RelationName name(String table) {
    return new RelationName("main", table);
  }

  /** The problem that an action fails with. */
  public static Problem problemOf(Runnable action) {
    WeirException failure = catchThrowableOfType(WeirException.class, action::run);
    assertThat(failure).as("the expected problem").isNotNull();
    return failure.problem();
  }

  public EngineOptions options(String database, Map<String, String> settings) {
    return new EngineOptions(
        database,
        "main",
        settings,
        List.of(),
        directory,
        directory.resolve("spill").resolve(database));
  }

  public Cancellation cancellation() {
    return cancellation;
  }

  public Stage stage() {
    return stage;
  }

  public Engine engine() {
    return engine;
  }

  public Session session() {
    return session;
  }

  public Table table(String table) {
    return stage.findTable(name(table)).orElseThrow().table();
  }

  public WriteResult write(String table, Write write) {
    return Writer.apply(session, stage, name(table), write);
  }

  public WriteResult replace(String table, String query, String... partitionBy) {
    return write(table, new Write.Replace(query, Layout.partitionedBy(List.of(partitionBy))));
  }

  public void view(String view, String query) {
    Writer.defineView(session, stage, name(view), query);
  }

  /** Each row of a query as its values with bars between them. */
  public List<String> lines(String query) {
    return session.rows(query, Integer.MAX_VALUE).values().stream()
        .map(row -> row.stream().map(String::valueOf).collect(Collectors.joining("|")))
        .toList();
  }

  public void publish() {
    RunRecord run =
        new RunRecord(
            "run",
            RunStatus.PUBLISHED,
            List.of(),
            "dev",
            "test",
            true,
            Instant.EPOCH,
            Instant.EPOCH,
            null,
            List.of(),
            List.of(),
            null);
    assertThat(lake.publish(stage, stage.changed(), Set.of(), run))
        .isInstanceOf(PublishResult.Committed.class);
  }

  @Override
  public void close() {
    session.close();
    engine.close();
    stage.discard();
    lake.close();
  }
}
