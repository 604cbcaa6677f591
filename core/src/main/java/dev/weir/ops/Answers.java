package dev.weir.ops;

import dev.weir.base.Decision;
import dev.weir.base.ErrorCode;
import dev.weir.base.Finding;
import dev.weir.base.Problem;
import dev.weir.base.RunRecord;
import dev.weir.lake.Lake;
import dev.weir.run.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Records a person's answer to a held delivery. The next run of the load acts on it. */
public final class Answers {
  private Answers() {}

  /** The decisions that were recorded, and the run that they answer. */
  public record Answer(RunRecord heldRun, List<Decision> decisions) {}

  /**
   * Accepts the findings that hold a run's deliveries. The caller then repeats the run.
   *
   * @param renames each renamed column's old name with its new one
   */
  public static Answer approve(
      Workspace workspace, String run, Map<String, String> renames, String reason) {
    try (Lake lake = open(workspace, run)) {
      RunRecord held = lake.history().require(run);
      List<Finding> findings = heldDeliveries(held, "approve");
      return store(workspace, lake, held, findings, Decision.Verdict.APPROVED, renames, reason);
    }
  }

  /**
   * Refuses deliveries, which are then passed over until they change.
   *
   * @param files which of the run's held files to refuse; with none, all of them
   */
  public static Answer reject(Workspace workspace, String run, List<String> files, String reason) {
    try (Lake lake = open(workspace, run)) {
      RunRecord held = lake.history().require(run);
      List<Finding> findings = heldDeliveries(held, "reject");
      if (!files.isEmpty()) {
        Path directory = workspace.settings().directory();
        List<Finding> all = findings;
        findings = files.stream().flatMap(file -> about(file, all, directory).stream()).toList();
      }
      Map<List<String>, Finding> oncePerFile = new LinkedHashMap<>();
      findings.forEach(each -> oncePerFile.putIfAbsent(List.of(each.node(), fileOf(each)), each));
      return store(
          workspace, lake, held, oncePerFile.values(), Decision.Verdict.REJECTED, Map.of(), reason);
    }
  }

  /** Looks the run up first, so that a mistaken command makes no lake. */
  private static Lake open(Workspace workspace, String run) {
    Runs.find(workspace, run);
    return Lake.openForWriting(workspace.settings().lake());
  }

  private static List<Finding> heldDeliveries(RunRecord run, String verb) {
    List<Finding> holding = run.findings().stream().filter(Finding::holds).toList();
    List<Finding> deliveries = holding.stream().filter(each -> each.delivery() != null).toList();
    if (!deliveries.isEmpty()) {
      return deliveries;
    }
    Problem problem =
        Problem.of(ErrorCode.INVALID_ARGUMENT, "Run %s holds no delivery to %s.", run.id(), verb);
    if (holding.isEmpty()) {
      throw problem
          .withHint(
              "Its status is %s. `weir runs` lists the others."
                  .formatted(run.status().name().toLowerCase(Locale.ROOT)))
          .toException();
    }
    throw problem
        .withDetails(holding.stream().map(each -> "It is held by " + each.check() + ".").toList())
        .withHint("A failed check cannot be approved. Mend the data or the test, and run again.")
        .toException();
  }

  /** A file may be named by its path, or by its name alone if no other held file has that name. */
  private static List<Finding> about(String file, List<Finding> findings, Path directory) {
    List<String> held = findings.stream().map(Answers::fileOf).distinct().toList();
    Path wanted = directory.resolve(file).normalize();
    List<String> matches =
        held.stream().filter(name -> directory.resolve(name).normalize().equals(wanted)).toList();
    if (matches.isEmpty()) {
      matches = held.stream().filter(name -> name.endsWith("/" + file)).toList();
    }
    if (matches.size() != 1) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "'%s' does not name one held file.", file)
          .withHint("The held files are: " + String.join(", ", held))
          .toException();
    }
    String match = matches.get(0);
    return findings.stream().filter(each -> fileOf(each).equals(match)).toList();
  }

  private static String fileOf(Finding finding) {
    return Objects.requireNonNull(finding.delivery()).name();
  }

  private static Answer store(
      Workspace workspace,
      Lake lake,
      RunRecord held,
      Collection<Finding> findings,
      Decision.Verdict verdict,
      Map<String, String> renames,
      String reason) {
    List<Decision> decisions = new ArrayList<>();
    for (Finding finding : findings) {
      decisions.add(
          new Decision(
              verdict,
              finding.node(),
              finding.check(),
              Objects.requireNonNull(finding.delivery()),
              renames,
              held.id(),
              workspace.user(),
              workspace.clock().instant(),
              reason));
    }
    lake.decisions().add(decisions);
    return new Answer(held, decisions);
  }
}
