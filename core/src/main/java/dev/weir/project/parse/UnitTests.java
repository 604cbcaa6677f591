package dev.weir.project.parse;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.context.References;
import dev.weir.project.files.PackageFiles;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.Reference;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.manifest.UnitTest;
import dev.weir.project.manifest.Version;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Parses unit tests, once the nodes that they name are known. */
final class UnitTests {
  private static final List<String> KEYS =
      List.of("name", "model", "description", "config", "given", "expect", "overrides", "versions");

  private final Parsing parsing;
  private final References references;
  private final FixtureReader fixtures;

  UnitTests(Parsing parsing, References references, List<PackageFiles> packages) {
    this.parsing = parsing;
    this.references = references;
    this.fixtures = new FixtureReader(packages, references);
  }

  /** The test of each version of the model that the entry asks for. */
  List<Draft> parse(Properties test) {
    Yaml entry = test.entry().allowOnly(KEYS);
    Yaml named = entry.require("model");
    Reference model = new Reference(Reference.Kind.REF, null, named.text(), named.location());
    if (!references.isKnown(model)) {
      throw references.missing(model).toException();
    }
    Definition node =
        parsing.declare(ResourceType.UNIT_TEST, test, List.of(named.text(), test.name()));
    List<Definition> versions = references.versions(model, test.packageName());
    if (versions.isEmpty() || !node.config().isEnabled()) {
      return List.of(draft(node, model));
    }
    return chosen(versions, entry.get("versions")).stream()
        .map(
            tested -> {
              Definition own =
                  tested
                      .version()
                      .map(
                          version ->
                              node.as(version).identifiedBy(node.id() + "_v" + version.text()))
                      .orElse(node);
              String version = tested.version().map(Version::text).orElse(null);
              return draft(
                  own.at(tested.address()),
                  new Reference(
                      Reference.Kind.REF,
                      tested.packageName(),
                      tested.name(),
                      version,
                      named.location()));
            })
        .toList();
  }

  private static List<Definition> chosen(List<Definition> versions, Yaml choice) {
    List<String> included = choice.allowOnly(List.of("include", "exclude")).get("include").texts();
    List<String> excluded = choice.get("exclude").texts();
    List<Definition> chosen = new ArrayList<>(versions);
    chosen.removeIf(
        node ->
            excluded.stream().anyMatch(version -> References.hasVersion(node, version))
                || !(included.isEmpty()
                    || included.stream()
                        .anyMatch(version -> References.hasVersion(node, version))));
    if (chosen.isEmpty()) {
      throw Problem.of(
              ErrorCode.NODE_NOT_FOUND,
              "This leaves no version of '%s' to test.",
              versions.get(0).name())
          .at(choice.location())
          .toException();
    }
    return chosen;
  }

  private Draft draft(Definition node, Reference model) {
    return new Draft(
        ResourceType.UNIT_TEST,
        node,
        "",
        List.of(model),
        links -> finish(node, links.parents().get(0)));
  }

  private UnitTest finish(Definition node, String model) {
    Yaml entry = node.properties();
    List<UnitTest.Given> given = new ArrayList<>();
    for (Yaml item : entry.get("given").items()) {
      Yaml input = item.allowOnly(List.of("input", "rows", "format", "fixture")).require("input");
      Optional<String> id =
          input.text().strip().equals("this") ? Optional.of(model) : idOf(input, node);
      id.ifPresent(
          found ->
              given.add(
                  new UnitTest.Given(
                      input.text(), found, fixtures.read(item, node.packageName()))));
    }
    Yaml overrides = entry.get("overrides").allowOnly(List.of("macros", "vars", "env_vars"));
    return new UnitTest(
        node,
        model,
        List.copyOf(given),
        fixtures.read(
            entry.require("expect").allowOnly(List.of("rows", "format", "fixture")),
            node.packageName()),
        new UnitTest.Overrides(
            overrides.get("macros").entries(),
            overrides.get("vars").entries(),
            overrides.get("env_vars").entries()));
  }

  /** The model cannot be reading a node that is missing or disabled, so its rows are not needed. */
  private Optional<String> idOf(Yaml input, Definition test) {
    Reference reference = Calls.read(input);
    if (!references.isKnown(reference)) {
      parsing
          .warnings()
          .add(references.missing(reference).withDetails(List.of("Its rows are not used.")));
    }
    return references.find(reference, test.packageName()).map(Definition::id);
  }
}
