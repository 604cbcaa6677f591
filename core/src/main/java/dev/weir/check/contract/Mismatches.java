package dev.weir.check.contract;

import dev.weir.base.Finding;
import dev.weir.base.Rows;
import dev.weir.engine.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gathers the ways in which a model's columns differ from a contract's. */
final class Mismatches {
  private final List<List<@Nullable String>> rows = new ArrayList<>();

  void missing(String name, String promised) {
    rows.add(List.of(name, promised, "", "missing in the model"));
  }

  void mistyped(String name, String promised, Column found) {
    rows.add(List.of(name, promised, found.type(), "data type mismatch"));
  }

  void unlisted(Column found) {
    rows.add(List.of(found.name(), "", found.type(), "missing in the contract"));
  }

  /** {@code sentence} is the start of the message, which the columns' names complete. */
  Optional<Finding> finding(String node, String sentence, String hint) {
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    String names = rows.stream().map(row -> row.get(0)).collect(Collectors.joining(", "));
    return Optional.of(
        new Finding(
            node,
            "contract",
            Finding.Severity.HOLD,
            sentence + " in " + names + ".",
            new Rows(List.of("column", "contract", "model", "difference"), rows),
            null,
            null,
            hint));
  }
}
