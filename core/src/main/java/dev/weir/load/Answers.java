package dev.weir.load;

import dev.weir.base.Decision;
import dev.weir.base.Finding.Delivery;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What people have decided about one load's deliveries. The latest decision stands. */
final class Answers {
  private final Set<Delivery> rejected = new HashSet<>();
  private final Map<Question, Decision> approvals = new HashMap<>();

  private final List<Decision> all;

  private record Question(Delivery delivery, String check) {}

  Answers(String load, List<Decision> oldestFirst) {
    all = oldestFirst.stream().filter(decision -> decision.node().equalsIgnoreCase(load)).toList();
    for (Decision decision : all) {
      if (decision.verdict() == Decision.Verdict.REJECTED) {
        rejected.add(decision.delivery());
      } else if (decision.verdict() == Decision.Verdict.WITHDRAWN) {
        rejected.remove(decision.delivery());
      } else {
        rejected.remove(decision.delivery());
        approvals.put(new Question(decision.delivery(), decision.check()), decision);
      }
    }
  }

  /** The delivery of each decision, oldest first, whether or not that still stands. */
  Stream<Delivery> decided() {
    return all.stream().map(Decision::delivery);
  }

  Set<Delivery> rejected() {
    return rejected;
  }

  Optional<Decision> approval(Delivery delivery, String check) {
    return Optional.ofNullable(approvals.get(new Question(delivery, check)));
  }
}
