package dev.weir.check.contract;

import dev.weir.base.Finding;
import dev.weir.base.Finding.Severity;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.project.manifest.DataContract;
import dev.weir.project.manifest.DataContract.Field;
import dev.weir.project.manifest.Term;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Compares a model's contract with the one that its relation was last published under. */
record Compatibility(String node, DataContract published, Session session, LocalDate today) {
  static final String CHECK = "contract_version";

  /** Holds for a breaking change and warns of a looser limit, unless the major version rises. */
  Optional<Finding> check(DataContract next) {
    if (published.supersedes(next) && next.name().equals(published.name())) {
      return fallen(next);
    }
    if (next.equals(published) || published.retired() || next.supersedes(published)) {
      return Optional.empty();
    }
    List<String> breaking = new ArrayList<>();
    if (next.retired()) {
      breaking.add("it is retired");
    } else {
      published.fields().forEach(field -> change(field, next).ifPresent(breaking::add));
    }
    List<String> looser = new ArrayList<>();
    for (Term term : published.terms()) {
      if (!next.retired()
          && term.columns().stream().noneMatch(column -> isRemoved(column, next))
          && next.terms().stream().noneMatch(kept -> kept.implies(term))) {
        (term.isStructural() ? breaking : looser).add("it no longer promises " + term.label());
      }
    }
    if (!breaking.isEmpty()) {
      return finding(
          Severity.HOLD,
          "The contract %s has a breaking change from the published version %s: %s."
              .formatted(next.title(), published.version(), String.join("; ", breaking)),
          "Undo the change, or give it the new major version %s at %s."
              .formatted(published.nextMajor(), next.location()));
    }
    return looser.isEmpty()
        ? Optional.empty()
        : finding(
            Severity.WARN,
            "The contract %s is looser than the published version %s: %s."
                .formatted(next.title(), published.version(), String.join("; ", looser)),
            "Tell those who read the table, or give it the new major version "
                + published.nextMajor()
                + ".");
  }

  /** Holds if a column's own type changes so that it can lose data, which a family may allow. */
  Optional<Finding> checkTypes(DataContract next, List<Column> before, List<Column> after) {
    if (next.supersedes(published)) {
      return Optional.empty();
    }
    List<String> changes =
        published.fields().stream()
            .filter(field -> !field.hasEnded(today))
            .flatMap(field -> Narrowing.of(field, before, after).stream())
            .toList();
    return changes.isEmpty()
        ? Optional.empty()
        : finding(
            Severity.HOLD,
            "A change of type that can lose data is a breaking change of the contract %s: %s."
                .formatted(published.title(), String.join("; ", changes)),
            "Cast to the published type, or give the contract the new major version %s at %s."
                .formatted(published.nextMajor(), next.location()));
  }

  /** After a fall, a breaking change could go out under a major version that readers know. */
  private Optional<Finding> fallen(DataContract next) {
    return finding(
        Severity.HOLD,
        "The contract %s has a lower major version than the published version %s."
            .formatted(next.title(), published.version()),
        "Keep the version %s at %s, or give it %s if it has a breaking change."
            .formatted(published.version(), next.location(), published.nextMajor()));
  }

  private Optional<String> change(Field before, DataContract next) {
    Field after = next.field(before.name()).orElse(null);
    if (before.hasEnded(today)) {
      return Optional.empty();
    }
    if (after == null) {
      String early = before.endDate() == null ? "" : " before its end date " + before.endDate();
      return Optional.of("the column " + before.name() + " is removed" + early);
    }
    PromisedType was = PromisedType.of(before, session);
    PromisedType is = PromisedType.of(after, session);
    if (!is.keeps(was)) {
      return Optional.of(
          "the type of %s changes from %s to %s".formatted(before.name(), was.name(), is.name()));
    }
    LocalDate promised = before.endDate();
    LocalDate end = after.endDate();
    return promised != null && end != null && end.isBefore(promised)
        ? Optional.of("the end date of %s moves up from %s".formatted(before.name(), promised))
        : Optional.empty();
  }

  private boolean isRemoved(String column, DataContract next) {
    return published.field(column).isPresent() && next.field(column).isEmpty();
  }

  private Optional<Finding> finding(Severity severity, String message, String hint) {
    return Optional.of(Finding.of(node, CHECK, severity, message, hint));
  }
}
