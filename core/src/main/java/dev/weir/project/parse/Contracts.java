package dev.weir.project.parse;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.manifest.Column;
import dev.weir.project.manifest.Constraint;
import dev.weir.project.manifest.Contract;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.Reference;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the contract and the constraints of a model. */
final class Contracts {
  private static final List<String> KEYS =
      List.of(
          "type",
          "name",
          "expression",
          "columns",
          "to",
          "to_columns",
          "warn_unenforced",
          "warn_unsupported");

  private Contracts() {}

  /** What the foreign keys point at. As in dbt, the model is built after those nodes. */
  static List<Reference> references(Definition node) {
    return Stream.concat(
            node.columns().stream().map(Column::properties), Stream.of(node.properties()))
        .flatMap(owner -> owner.get("constraints").items().stream())
        .flatMap(constraint -> constraint.find("to").stream())
        .map(Calls::read)
        .toList();
  }

  static Contract of(Definition node, Draft.Links links) {
    Optional<Yaml> enforced =
        node.config()
            .find("contract")
            .flatMap(
                contract ->
                    contract
                        .allowOnly(List.of("enforced", "alias_types", "checksum"))
                        .find("enforced"))
            .filter(Yaml::flag);
    List<Constraint> constraints = new ArrayList<>();
    for (Column column : node.columns()) {
      for (Yaml written : column.properties().get("constraints").items()) {
        constraints.add(constraint(written, List.of(column.name()), links));
      }
    }
    for (Yaml written : node.properties().get("constraints").items()) {
      constraints.add(constraint(written, written.get("columns").texts(), links));
    }
    if (enforced.isPresent()) {
      checkColumns(node, enforced.get());
      constraints.forEach(Contracts::checkComplete);
    }
    return new Contract(enforced.isPresent(), List.copyOf(constraints));
  }

  private static Constraint constraint(Yaml written, List<String> columns, Draft.Links links) {
    return new Constraint(
        written.allowOnly(KEYS).require("type").choice(Constraint.Type.class),
        written.find("name").map(Yaml::text),
        columns,
        written.find("expression").map(Yaml::text),
        written.find("to").map(Calls::read).map(links.idOf()),
        written.get("to_columns").texts(),
        written.location());
  }

  private static void checkColumns(Definition node, Yaml enforced) {
    if (node.columns().isEmpty()) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG, "The contract of '%s' has no columns.", node.name())
          .at(enforced.location())
          .withHint("List each column with its data_type in a properties file.")
          .toException();
    }
    node.columns().forEach(column -> column.properties().require("data_type"));
  }

  private static void checkComplete(Constraint constraint) {
    boolean expressed = constraint.expression().isPresent();
    String lacking =
        switch (constraint.type()) {
          case CHECK, CUSTOM -> expressed ? null : "'expression'";
          case FOREIGN_KEY ->
              constraint.columns().isEmpty()
                  ? "'columns'"
                  : expressed || constraint.to().isPresent() ? null : "'to'";
          case NOT_NULL, UNIQUE, PRIMARY_KEY -> constraint.columns().isEmpty() ? "'columns'" : null;
        };
    if (lacking != null) {
      throw Problem.of(ErrorCode.INVALID_CONFIG, "This constraint needs %s.", lacking)
          .at(constraint.location())
          .toException();
    }
  }
}
