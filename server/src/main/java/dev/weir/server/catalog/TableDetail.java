package dev.weir.server.catalog;

import dev.weir.check.contract.PublishedContract;
import dev.weir.lake.Relations;
import dev.weir.lake.Writes;
import dev.weir.ops.SchemaVersions;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.Rule;
import dev.weir.project.manifest.Contract;
import dev.weir.project.manifest.DataContract;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Declaration;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.manifest.Source;
import dev.weir.project.manifest.SqlNode;
import dev.weir.project.manifest.UnitTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * All that the catalog has on one entry.
 *
 * @param file where it is defined; null if only the lake has it
 * @param contract the data contract that it was published under, or else the one in the project
 * @param constraints what dbt's enforced contract demands, in words; null without such a contract
 * @param schemas oldest first
 * @param versions the latest states of its rows, newest first
 * @param builtSql the query from which the lake's relation was made. A macro may have put values of
 *     rows into it.
 */
public record TableDetail(
    TableEntry table,
    @Nullable String file,
    List<Check> checks,
    List<Exposure> exposures,
    @Nullable DataContract contract,
    boolean isContractPublished,
    @Nullable List<String> constraints,
    List<SchemaVersions.Version> schemas,
    List<Writes.Entry> versions,
    @Nullable String sql,
    @Nullable String builtSql) {
  private static final int MOST_VERSIONS = 60;

  /**
   * A test or a rule.
   *
   * @param id a test's unique id; null for a rule
   * @param column the one that a generic test is about
   */
  public record Check(
      @Nullable String id, String name, String kind, @Nullable String column, String detail) {}

  /** A dashboard or another use that the project declares. */
  public record Exposure(String name, @Nullable String owner) {}

  public static TableDetail of(TableEntry table, Catalog catalog, Relations lake, Writes writes) {
    Manifest manifest = catalog.manifest();
    Optional<Node> node = Optional.ofNullable(table.id()).flatMap(manifest::find);
    Optional<Model> model = node.filter(Model.class::isInstance).map(Model.class::cast);
    List<Node> children =
        node.stream()
            .flatMap(own -> manifest.children(own.id()).stream())
            .map(manifest::node)
            .toList();
    Relations readable =
        table.stored() == null || table.stored().problem() != null ? Relations.NONE : lake;
    Optional<DataContract> published =
        model
            .flatMap(own -> PublishedContract.find(own, readable))
            .map(PublishedContract::contract);
    return new TableDetail(
        table,
        node.map(own -> own.location().file()).orElse(null),
        node.map(own -> checks(own, children)).orElse(List.of()),
        children.stream()
            .filter(child -> child.resourceType() == ResourceType.EXPOSURE)
            .map(
                child ->
                    new Exposure(child.name(), Owners.declared((Declaration) child).orElse(null)))
            .toList(),
        published
            .or(() -> node.map(own -> manifest.inventory().contracts().get(own.id())))
            .orElse(null),
        published.isPresent(),
        model.map(Model::contract).filter(Contract::enforced).map(TableDetail::words).orElse(null),
        readable
            .findTable(table.relation())
            .map(stored -> SchemaVersions.versions(stored.table()))
            .orElse(List.of()),
        table.stored() == null
            ? List.of()
            : TableVersions.of(table.relation(), writes, MOST_VERSIONS),
        node.filter(SqlNode.class::isInstance)
            .map(own -> ((SqlNode) own).code().raw())
            .orElse(null),
        readable
            .find(table.relation())
            .map(stored -> stored.provenance().compiledSql())
            .orElse(null));
  }

  /** The same with its SQL passed through a mask. */
  public TableDetail masked(UnaryOperator<String> mask) {
    return withSql(
        sql == null ? null : mask.apply(sql), builtSql == null ? null : mask.apply(builtSql));
  }

  /** For whoever may see no value of its rows. */
  public TableDetail withoutBuiltSql() {
    return withSql(sql, null);
  }

  private TableDetail withSql(@Nullable String written, @Nullable String built) {
    return new TableDetail(
        table,
        file,
        checks,
        exposures,
        contract,
        isContractPublished,
        constraints,
        schemas,
        versions,
        written,
        built);
  }

  private static List<Check> checks(Node node, List<Node> children) {
    List<Check> checks = new ArrayList<>();
    for (Node child : children) {
      if (child instanceof DataTest test && test.attachedTo().orElse(node.id()).equals(node.id())) {
        checks.add(
            new Check(
                test.id(),
                test.generic().map(DataTest.Generic::name).orElse(test.name()),
                "test",
                test.generic().map(DataTest.Generic::column).orElse(null),
                test.thresholds().severity() == DataTest.Severity.WARN ? "only warns" : ""));
      } else if (child instanceof UnitTest test) {
        checks.add(new Check(test.id(), test.name(), "unit test", null, ""));
      }
    }
    for (Rule rule : rules(node)) {
      String otherwise = rule.otherwise().name().toLowerCase(Locale.ROOT);
      checks.add(
          new Check(null, rule.name(), "rule", null, rule.check().text() + ", else " + otherwise));
    }
    return checks;
  }

  private static List<Rule> rules(Node node) {
    if (node instanceof Source source) {
      return source.load().map(LoadDefinition::rules).orElse(List.of());
    }
    return node instanceof Model model ? model.rules() : List.of();
  }

  private static List<String> words(Contract contract) {
    return contract.constraints().stream()
        .map(
            constraint ->
                constraint.type().name().toLowerCase(Locale.ROOT).replace('_', ' ')
                    + (constraint.columns().isEmpty()
                        ? ""
                        : " (" + String.join(", ", constraint.columns()) + ")")
                    + constraint.expression().map(sql -> ": " + sql).orElse(""))
        .toList();
  }
}
