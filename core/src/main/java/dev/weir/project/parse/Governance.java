package dev.weir.project.parse;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.manifest.Access;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Declaration;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.manifest.UnitTest;
import dev.weir.project.settings.PackageSettings;
import dev.weir.project.yaml.Times;
import dev.weir.project.yaml.Yaml;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Holds a project to its groups, its access rules and its deprecation dates. */
final class Governance {
  private final Manifest manifest;
  private final Warnings warnings;
  private final Instant now;
  private final Set<String> groups = new TreeSet<>();
  private final Set<String> restricted = new HashSet<>();

  Governance(Manifest manifest, List<PackageSettings> packages, Instant now, Warnings warnings) {
    this.manifest = manifest;
    this.warnings = warnings;
    this.now = now;
    for (Declaration node : manifest.nodes(Declaration.class)) {
      if (node.resourceType() == ResourceType.GROUP) {
        groups.add(node.name());
      }
    }
    for (PackageSettings owner : packages) {
      if (owner.content().find("restrict-access").map(Yaml::flag).orElse(false)) {
        restricted.add(owner.name());
      }
    }
  }

  void check() {
    for (Node node : manifest.nodes()) {
      node.config().find("group").ifPresent(this::checkGroup);
      if (node instanceof RelationNode relation) {
        PiiChecks.check(relation);
        RetainChecks.check(relation);
      }
      if (node instanceof Model model) {
        checkModel(model);
      }
    }
  }

  private void checkGroup(Yaml group) {
    if (!groups.contains(group.text())) {
      throw Problem.of(ErrorCode.NODE_NOT_FOUND, "There is no group named '%s'.", group.text())
          .at(group.location())
          .withHint("Declare it under 'groups' in a properties file.")
          .suggesting(group.text(), groups)
          .toException();
    }
  }

  private void checkModel(Model model) {
    Access access = model.access();
    if (access == Access.PUBLIC && model.isEphemeral()) {
      throw TypedNodes.required(model.definition(), "access")
          .invalid("private or protected for an ephemeral model")
          .toException();
    }
    List<String> readers = new ArrayList<>();
    for (String id : manifest.children(model.id())) {
      Node reader = manifest.node(id);
      if (!(reader instanceof UnitTest) && access != Access.PUBLIC) {
        checkAccess(reader, model, access);
      }
      if (reader instanceof Model) {
        readers.add(reader.name());
      }
    }
    model
        .definition()
        .properties()
        .find("deprecation_date")
        .ifPresent(date -> warnOfDeprecation(model, date, readers));
  }

  private void checkAccess(Node reader, Model model, Access access) {
    String owner = model.definition().packageName();
    if (restricted.contains(owner) && !reader.definition().packageName().equals(owner)) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG,
              "'%s' may not read '%s', which the package '%s' keeps to itself.",
              reader.name(),
              model.name(),
              owner)
          .at(reader.location())
          .withHint("Read one of the package's models with 'access: public'.")
          .toException();
    }
    Optional<String> group = manifest.groupOf(model);
    boolean ownTest =
        reader instanceof DataTest test
            && test.generic().filter(use -> use.attachedTo().equals(model.id())).isPresent();
    if (access == Access.PRIVATE
        && !ownTest
        && (group.isEmpty() || !group.equals(manifest.groupOf(reader)))) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG,
              "'%s' may not read '%s', which is private to %s.",
              reader.name(),
              model.name(),
              group.map(name -> "the group '" + name + "'").orElse("no group"))
          .at(reader.location())
          .withHint("Put both in one group, or give the model 'access: protected'.")
          .toException();
    }
  }

  private void warnOfDeprecation(Model model, Yaml date, List<String> readers) {
    boolean past = Times.instant(date).isBefore(now);
    if (past || !readers.isEmpty()) {
      warnings.add(
          Problem.of(
                  ErrorCode.INVALID_CONFIG,
                  "The model '%s' %s deprecated on %s.",
                  model.name(),
                  past ? "was" : "will be",
                  date.text())
              .at(date.location())
              .withHint(
                  readers.isEmpty()
                      ? "Disable it or remove it."
                      : "Move its readers off it: "
                          + String.join(", ", new TreeSet<>(readers))
                          + "."));
    }
  }
}
