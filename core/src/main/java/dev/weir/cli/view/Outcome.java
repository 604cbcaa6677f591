package dev.weir.cli.view;

import dev.weir.base.Finding;
import dev.weir.base.NodeResult;
import java.util.List;

/** How a node ended, in the word that a person expects: a table is built, but a test passes. */
enum Outcome {
  BUILT(Style.GOOD),
  REUSED(Style.FAINT),
  PASSED(Style.GOOD),
  WARNED(Style.WARNING),
  HELD(Style.BAD),
  FAILED(Style.BAD),
  ERROR(Style.BAD),
  SKIPPED(Style.WARNING);

  private final Style style;

  Outcome(Style style) {
    this.style = style;
  }

  static Outcome of(NodeResult node, List<Finding> findings) {
    boolean test = node.isTest();
    if (test && node.status().passed()) {
      boolean warned = findings.stream().anyMatch(finding -> finding.check().equals(node.name()));
      return warned ? WARNED : PASSED;
    }
    return switch (node.status()) {
      case BUILT -> BUILT;
      case REUSED -> REUSED;
      case HELD -> test ? FAILED : HELD;
      case FAILED -> test ? ERROR : FAILED;
      case SKIPPED -> SKIPPED;
    };
  }

  /** Whether a node that ended so is only counted, since hundreds of tests may. */
  boolean folds(NodeResult node) {
    return node.isTest() && (this == PASSED || this == SKIPPED);
  }

  Line word() {
    return Line.of(style, Words.of(this));
  }
}
