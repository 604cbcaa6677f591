package dev.weir.run.alert;

import dev.weir.base.Alert;
import dev.weir.base.ErrorCode;
import dev.weir.base.Finding;
import dev.weir.base.NodeResult;
import dev.weir.base.Phrases;
import dev.weir.base.Problem;
import dev.weir.base.RecordedFlags;
import dev.weir.base.Rows;
import dev.weir.base.RunRecord;
import dev.weir.base.RunStatus;
import dev.weir.lake.alerts.Incident;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What the end of a run means for the incidents. */
record RunAlerts(Incidents incidents, RunRecord run, Wording wording) {
  private static final Set<String> SCHEMA_CHECKS = Set.of("columns_changed", "column_retyped");
  private static final String WINDOW = " for the window ";
  private static final int MOST_LINES = 10;
  private static final int MOST_NAMED = 3;

  /** What the runs of a job or of one of its windows have in common, or else those of a command. */
  static String scope(List<String> arguments) {
    String window =
        new RecordedFlags(arguments)
            .slot()
            .filter(slot -> slot.contains("/"))
            .map(slot -> WINDOW + slot)
            .orElse("");
    return new RecordedFlags(arguments)
        .job()
        .map(job -> Alerts.scopeOf(job) + window)
        .orElse("weir " + String.join(" ", arguments));
  }

  static String subject(List<String> arguments) {
    return new RecordedFlags(arguments).job().isPresent()
        ? scope(arguments)
        : "weir " + arguments.get(0);
  }

  /**
   * @param own as {@link #trouble} gives it
   * @param changes a line for each column that the run has added to a load, or taken from one
   */
  void apply(Optional<Incident> own, List<String> changes) {
    Problem problem = run.problem();
    if (problem != null && problem.code() == ErrorCode.CANCELLED && run.finishedAt() != null) {
      return;
    }
    boolean succeeded = own.isEmpty();
    Set<String> passed = ids(node -> node.status().passed());
    for (Incident open : incidents.store().incidents()) {
      List<String> left = open.nodes().stream().filter(id -> !passed.contains(id)).toList();
      boolean sameScope = (scope(run.arguments()) + WINDOW).startsWith(open.scope() + WINDOW);
      if (!sameScope && open.scope().contains(WINDOW)) {
        // The same nodes may pass on the rows of another window.
        continue;
      }
      if (succeeded && (sameScope || (left.isEmpty() && !open.nodes().isEmpty()))) {
        incidents.recover(
            open,
            subject(run.arguments())
                + (run.status() == RunStatus.PASSED ? " has passed" : " has published"),
            run.id());
      } else if (succeeded && !left.equals(open.nodes())) {
        incidents.store().put(open.withNodes(left));
      } else if (own.filter(next -> supersedes(next, open, left)).isPresent()) {
        incidents.store().remove(open);
      }
    }
    own.ifPresent(incidents::raise);
    if (!changes.isEmpty()) {
      incidents.announce(
          alert(
              Alert.Kind.SCHEMA_CHANGE,
              "Columns changed",
              List.of(),
              changes,
              "The change is published."));
    }
  }

  /** Empty if the run succeeded. It may read the lake, so ask outside a transaction. */
  Optional<Incident> trouble() {
    return run.status() == RunStatus.PUBLISHED || run.status() == RunStatus.PASSED
        ? Optional.empty()
        : Optional.of(incident());
  }

  /** An error that stops a run early says nothing about an earlier hold. */
  private boolean supersedes(Incident next, Incident open, List<String> left) {
    return !next.id().equals(open.id())
        && open.alert().event() != Alert.Kind.MISSED_SLA
        && (open.nodes().isEmpty()
            ? open.scope().equals(next.scope())
            : next.nodes().containsAll(left));
  }

  private Incident incident() {
    List<Finding> holding = run.findings().stream().filter(Finding::holds).toList();
    List<NodeResult> failed = run.nodes().stream().filter(node -> node.problem() != null).toList();
    List<String> signs = new ArrayList<>();
    List<String> lines = new ArrayList<>();
    Problem problem = run.problem();
    if (problem != null) {
      signs.add(problem.code().name());
      lines.add(wording.of(problem).get(0));
    }
    for (NodeResult node : failed) {
      Problem error = Objects.requireNonNull(node.problem());
      signs.add(node.id() + error.code());
      lines.add(node.name() + ": " + wording.of(node));
    }
    for (Finding finding : holding) {
      signs.add(finding.node() + " " + finding.check() + " " + finding.delivery());
      lines.add(line(finding));
    }
    List<String> names = new ArrayList<>(failed.stream().map(NodeResult::name).toList());
    names.addAll(nodes(holding));
    Set<String> checks = holding.stream().map(Finding::check).collect(Collectors.toSet());
    Incident incident =
        Incident.of(scope(run.arguments()), signs, alert(holding, names, lines), incidents.now())
            .withNodes(
                List.copyOf(
                    ids(
                        node ->
                            names.contains(node.name())
                                || (node.isTest() && checks.contains(node.name())))));
    return holding.isEmpty() ? incident : incident.holding();
  }

  private Alert alert(List<Finding> holding, List<String> names, List<String> lines) {
    String outcome =
        run.commit() == null ? "Nothing was published." : "The nodes that passed were published.";
    String next = " `weir runs " + run.id() + "` shows more";
    if (run.status() != RunStatus.HELD) {
      return alert(Alert.Kind.FAILED, "Failed", names, lines, outcome + next + ".");
    }
    boolean answerable = holding.stream().anyMatch(finding -> finding.delivery() != null);
    next += answerable ? ", and `weir approve` or `weir reject` answers it." : ".";
    return holding.stream().anyMatch(finding -> SCHEMA_CHECKS.contains(finding.check()))
        ? alert(Alert.Kind.SCHEMA_CHANGE, "Held for changed columns", names, lines, outcome + next)
        : alert(Alert.Kind.HELD, "Held", names, lines, outcome + next);
  }

  private Alert alert(
      Alert.Kind event, String lead, List<String> names, List<String> lines, String last) {
    List<String> shown = new ArrayList<>(lines.stream().limit(MOST_LINES).toList());
    if (lines.size() > MOST_LINES) {
      shown.add("And " + (lines.size() - MOST_LINES) + " more.");
    }
    shown.add(last);
    String where = Phrases.some(names, MOST_NAMED);
    String title =
        lead
            + ": "
            + (names.isEmpty()
                ? subject(run.arguments())
                : where + " in " + subject(run.arguments()));
    return new Alert(event, title, shown, run.id(), Rows.NONE);
  }

  private String line(Finding finding) {
    return "%s on %s: %s".formatted(finding.check(), finding.node(), wording.of(finding));
  }

  private static List<String> nodes(List<Finding> findings) {
    return findings.stream().map(Finding::node).distinct().toList();
  }

  private Set<String> ids(Predicate<NodeResult> chosen) {
    return run.nodes().stream()
        .filter(chosen)
        .map(NodeResult::id)
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
