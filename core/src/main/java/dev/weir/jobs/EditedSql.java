package dev.weir.jobs;

import dev.weir.base.Cancellation;
import dev.weir.base.EngineKind;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.base.WeirException;
import dev.weir.engine.Session;
import dev.weir.engine.duckdb.DuckDbStartup;
import dev.weir.lake.Relations;
import dev.weir.load.source.Field;
import dev.weir.project.Project;
import dev.weir.project.compile.CompiledSql;
import dev.weir.project.context.Warehouse;
import dev.weir.project.jobs.Job;
import dev.weir.project.manifest.Model;
import dev.weir.run.Workspace;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;

/**
 * Refuses an edit that leaves a model with SQL which cannot be parsed. It reads no table, so it
 * passes over a model whose SQL depends on what the lake holds.
 */
final class EditedSql {
  private static final String SYNTAX =
      """
      select coalesce(tree ->> 'error_type', ''), coalesce(tree ->> 'error_message', ''),
        coalesce(try_cast(tree ->> 'position' as integer), 0)
      from (select json_serialize_sql(%s) as tree)
      """;

  private EditedSql() {}

  /** The lake before a model's first build. It refuses any other question. */
  private record Unasked(RelationName own) implements Warehouse {
    @Override
    public Optional<Entry> find(RelationName name) {
      if (!name.equals(own)) {
        throw refusal();
      }
      return Optional.empty();
    }

    @Override
    public List<Entry> relations() {
      throw refusal();
    }

    @Override
    public List<Field> describe(String query) {
      throw refusal();
    }

    @Override
    public Result query(String sql) {
      throw refusal();
    }

    private static WeirException refusal() {
      return Problem.of(ErrorCode.NOT_SUPPORTED, "The model asks about the lake.").toException();
    }
  }

  static void check(Project before, Project after, Clock clock) {
    List<Model> edited =
        after.manifest().nodes(Model.class).stream()
            .filter(
                model ->
                    !model.isPython() && model.materialization() != Model.Materialization.CUSTOM)
            .filter(model -> after.engineOf(model).kind() == EngineKind.DUCKDB)
            .filter(
                model ->
                    !(before.manifest().find(model.id()).orElse(null) instanceof Model old
                        && old.code().raw().equals(model.code().raw())))
            .toList();
    if (edited.isEmpty()) {
      return;
    }
    Instant now = clock.instant();
    Job nobody = Job.nameless("", ZoneOffset.UTC);
    Project timed =
        Project.parse(
            JobVariables.settings(nobody, Slots.sample(nobody, now), after.settings()),
            event -> {});
    Workspace workspace =
        new Workspace(after.settings(), event -> {}, new Cancellation(), clock, "");
    try (DuckDbStartup engine = workspace.startEngine();
        Session session = engine.bind(Relations.NONE).session()) {
      edited.forEach(model -> compile(model, timed).ifPresent(sql -> requireSyntax(sql, session)));
    }
  }

  private static Optional<CompiledSql> compile(Model model, Project project) {
    try {
      return project
          .manifest()
          .find(model.id())
          .map(same -> project.compiler().compile((Model) same, new Unasked(model.relation())));
    } catch (WeirException onlyARunCanTell) {
      return Optional.empty();
    }
  }

  private static void requireSyntax(CompiledSql sql, Session session) {
    record Fault(String kind, String message, long position) {}
    Fault fault =
        session
            .list(
                SYNTAX.formatted(Sql.literal(sql.text())),
                row -> new Fault(row.text(0), row.text(1), row.number(2)))
            .get(0);
    if (fault.kind().equals("parser")) {
      throw Problem.of(ErrorCode.SQL_ERROR, "The SQL cannot be parsed: %s", fault.message())
          .at(sql.locationAt((int) fault.position()))
          .toException();
    }
  }
}
