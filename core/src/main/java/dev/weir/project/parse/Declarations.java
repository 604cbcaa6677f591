package dev.weir.project.parse;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.manifest.Declaration;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.Reference;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Parses exposures, groups, semantic models, metrics and saved queries. For one thread. */
final class Declarations {
  private final Parsing parsing;
  private final List<Draft> drafts = new ArrayList<>();

  /** The semantic model of each measure. */
  private final Map<String, Definition> measures = new HashMap<>();

  private enum ExposureType {
    DASHBOARD,
    NOTEBOOK,
    ANALYSIS,
    ML,
    APPLICATION
  }

  private Declarations(Parsing parsing) {
    this.parsing = parsing;
  }

  static List<Draft> parse(Parsing parsing, PropertiesFiles files) {
    Declarations all = new Declarations(parsing);
    for (Properties group : files.of(ResourceType.GROUP)) {
      group.entry().require("owner");
      all.add(ResourceType.GROUP, group, List.of(), List.of());
    }
    for (Properties exposure : files.of(ResourceType.EXPOSURE)) {
      exposure.entry().require("type").choice(ExposureType.class);
      exposure.entry().require("owner");
      List<Reference> read =
          exposure.entry().get("depends_on").items().stream().map(Calls::read).toList();
      all.add(ResourceType.EXPOSURE, exposure, read, List.of());
    }
    Set<String> written = new HashSet<>();
    files.of(ResourceType.METRIC).forEach(metric -> written.add(metric.name()));
    files.of(ResourceType.SEMANTIC_MODEL).forEach(model -> all.semanticModel(model, written));
    files.of(ResourceType.METRIC).forEach(all::metric);
    for (Properties query : files.of(ResourceType.SAVED_QUERY)) {
      List<Yaml> metrics = query.entry().require("query_params").get("metrics").items();
      all.add(
          ResourceType.SAVED_QUERY,
          query,
          metrics.stream().map(Declarations::metricNamed).toList(),
          List.of());
    }
    return all.drafts;
  }

  private void semanticModel(Properties model, Set<String> writtenMetrics) {
    Reference read = Calls.read(model.entry().require("model"));
    Definition node = add(ResourceType.SEMANTIC_MODEL, model, List.of(read), List.of());
    for (Yaml measure : model.entry().get("measures").items()) {
      String name = measure.require("name").text();
      measures.merge(
          name, node, (earlier, later) -> earlier.config().isEnabled() ? earlier : later);
      if (measure.find("create_metric").map(Yaml::flag).orElse(false)
          && !writtenMetrics.contains(name)) {
        Map<String, Object> implied =
            Map.of(
                "name", name,
                "label", measure.find("label").map(Yaml::text).orElse(name),
                "description",
                    measure
                        .find("description")
                        .map(Yaml::text)
                        .orElse("Metric created from measure " + name),
                "type", "simple",
                "type_params",
                    Map.of(
                        "measure", name, "expr", measure.find("expr").map(Yaml::text).orElse(name)),
                "config", Map.of("enabled", node.config().isEnabled()));
        metric(new Properties(model.file(), Yaml.of("metrics", implied, measure.location())));
      }
    }
  }

  private void metric(Properties metric) {
    metric.entry().require("type");
    Yaml parameters = metric.entry().require("type_params");
    List<Yaml> inputs = new ArrayList<>(parameters.get("metrics").items());
    Stream.of("numerator", "denominator")
        .forEach(key -> parameters.find(key).ifPresent(inputs::add));
    List<Yaml> measured = Declaration.measuresOf(metric.entry());
    add(
        ResourceType.METRIC,
        metric,
        inputs.stream().map(Declarations::metricNamed).toList(),
        measured);
  }

  private static Reference metricNamed(Yaml input) {
    return new Reference(Reference.Kind.METRIC, null, nameOf(input), input.location());
  }

  private static String nameOf(Yaml input) {
    return (input.isMapping() ? input.require("name") : input).text();
  }

  private Definition add(
      ResourceType type, Properties entry, List<Reference> read, List<Yaml> measured) {
    Definition declared = parsing.declare(type, entry, List.of(entry.name()));
    Definition node =
        declared.describedBy(
            parsing.docs().described(entry.entry(), entry.packageName()),
            declared.description(),
            List.of());
    drafts.add(
        new Draft(
            type,
            node,
            "",
            read,
            links ->
                new Declaration(
                    node,
                    type,
                    read,
                    Stream.concat(measured.stream().map(this::modelOf), links.parents().stream())
                        .distinct()
                        .toList())));
    return node;
  }

  private String modelOf(Yaml measure) {
    Definition model = measures.get(nameOf(measure));
    if (model == null || !model.config().isEnabled()) {
      throw Problem.of(
              ErrorCode.NODE_NOT_FOUND,
              "No enabled semantic model has the measure '%s'.",
              nameOf(measure))
          .at(measure.location())
          .suggesting(nameOf(measure), model == null ? measures.keySet() : Set.of())
          .toException();
    }
    return model.id();
  }
}
