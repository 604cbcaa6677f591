package dev.weir.server.report;

import dev.weir.base.Decision;
import dev.weir.base.Finding;
import java.util.List;
import java.util.Optional;

/** Matches a finding with the decision that stands on it. */
public final class Answered {
  private Answered() {}

  /** A rejection covers every finding of its delivery, and an approval only its own check's. */
  public static Optional<Decision> by(List<Decision> oldestFirst, Finding finding) {
    return oldestFirst.stream()
        .filter(decision -> decision.node().equals(finding.node()))
        .filter(decision -> decision.delivery().equals(finding.delivery()))
        .filter(
            decision ->
                switch (decision.verdict()) {
                  case APPROVED, APPROVED_ONCE -> decision.check().equals(finding.check());
                  case REJECTED, WITHDRAWN -> true;
                })
        .reduce((earlier, later) -> later)
        .filter(decision -> decision.verdict() != Decision.Verdict.WITHDRAWN);
  }
}
