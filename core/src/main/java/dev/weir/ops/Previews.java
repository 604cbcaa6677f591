package dev.weir.ops;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import dev.weir.base.EngineChoice;
import dev.weir.base.ErrorCode;
import dev.weir.base.Json;
import dev.weir.base.Problem;
import dev.weir.base.Rows;
import dev.weir.base.Sql;
import dev.weir.engine.ExportFormat;
import dev.weir.engine.Preview;
import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.load.Seeds;
import dev.weir.load.privacy.NodeTags;
import dev.weir.project.Project;
import dev.weir.project.compile.CompiledSql;
import dev.weir.project.context.Warehouse;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.Operation;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.Seed;
import dev.weir.project.manifest.Source;
import dev.weir.project.manifest.SqlNode;
import dev.weir.project.select.Selector;
import dev.weir.run.SqlErrors;
import dev.weir.run.Workspace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs queries as they are written now, over the published lake, and keeps nothing. */
public final class Previews {
  /** A preview is held in memory. {@code weir sql} streams. */
  private static final int MOST_ROWS = 100_000;

  private final Inspection inspection;
  private final int limit;

  /**
   * The first rows of one query.
   *
   * @param node null for a query from the command line
   * @param records the same rows as a JSON array of objects
   */
  public record Shown(@Nullable String node, Rows rows, JsonNode records) {}

  private Previews(Inspection inspection, int limit) {
    this.inspection = inspection;
    this.limit = limit;
  }

  /** A limit below zero asks for every row. */
  public static List<Shown> ofNodes(Workspace workspace, Selector selector, int limit) {
    try (Inspection inspection = new Inspection(workspace, selector)) {
      Previews previews = new Previews(inspection, limit);
      return inspection.selected(Node.class).stream()
          .flatMap(node -> previews.of(node).stream())
          .toList();
    }
  }

  public static Shown inline(Workspace workspace, String template, int limit) {
    try (Inspection inspection = new Inspection(workspace)) {
      EngineChoice engine = workspace.settings().target().engine();
      CompiledSql sql =
          inspection.project().compiler().inline(template, inspection.warehouse(engine));
      return new Previews(inspection, limit).run(null, sql, engine, List.of());
    }
  }

  private Optional<Shown> of(Node node) {
    Project project = inspection.project();
    if (node instanceof SqlNode query && !(node instanceof Operation)) {
      if (node instanceof RelationNode built && new NodeTags(built).needKey()) {
        inspection.workspace().keys().agreeingWith(inspection.stage());
      }
      Warehouse warehouse = inspection.warehouse(node);
      CompiledSql sql = project.compiler().compile(query, warehouse);
      node.config()
          .find("sql_header")
          .map(
              header ->
                  project.compiler().fragment(node, header.text(), header.location(), warehouse))
          .ifPresent(header -> warehouse.execute(header.text()));
      return Optional.of(
          run(node.name(), sql, project.engineOf(node), project.manifest().inputs(node)));
    }
    if (node instanceof Seed seed) {
      Workspace workspace = inspection.workspace();
      Seeds.load(
          seed,
          workspace.loadContext(
              inspection.session(), inspection.stage(), workspace.clock().instant(), List.of()));
      return Optional.of(rows(seed.name(), "select * from " + seed.relation().sql()));
    }
    return node instanceof Source source
        ? Optional.of(
            rows(
                source.name(),
                "select * from " + source.externalLocation().orElse(source.relation().sql())))
        : Optional.empty();
  }

  private Shown run(
      @Nullable String name, CompiledSql sql, EngineChoice engine, List<RelationNode> inputs) {
    try {
      return rows(name, inspection.session(engine).handOver(limited(sql.text())));
    } catch (SqlException failure) {
      throw SqlErrors.explain(failure, sql, inputs, inspection.stage()).toException(failure);
    }
  }

  private String limited(String query) {
    return "select * from %s limit %d"
        .formatted(Sql.enclosed(query), limit < 0 ? MOST_ROWS + 1 : Math.min(limit, MOST_ROWS + 1));
  }

  private Shown rows(@Nullable String name, String query) {
    Session session = inspection.session();
    session.execute("create or replace temporary table weir_shown as " + limited(query));
    Preview preview = session.preview("select * from weir_shown", MOST_ROWS);
    if (preview.total() > MOST_ROWS) {
      throw Problem.of(ErrorCode.LIMIT_EXCEEDED, "'weir show' shows at most 100,000 rows.")
          .withHint("Give a lower --limit, or export the rows with 'weir sql --format csv'.")
          .toException();
    }
    ByteArrayOutputStream json = new ByteArrayOutputStream();
    session.export("select * from weir_shown", ExportFormat.JSON, json);
    try {
      JsonNode records =
          Json.MAPPER
              .reader()
              .with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
              .without(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
              .with(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
              .readTree(json.toByteArray());
      return new Shown(name, preview.rows(), records);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
