package dev.weir.ops;

import dev.weir.base.Decision;
import dev.weir.base.ErrorCode;
import dev.weir.base.Finding;
import dev.weir.base.Problem;
import dev.weir.base.RunRecord;
import dev.weir.check.JoinGuard;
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
import java.util.Optional;

/** Records a person's answer to a held delivery. The next run of the load acts on it. */
public final class Answers {
  private Answers() {}

  /** The decisions that were recorded, and the run that they answer. */
  public record Answer(RunRecord heldRun, List<Decision> decisions) {}

  /**
   * Accepts the findings that hold a run's deliveries. The caller then repeats the run.
   *
   * @param checks which of them, each by its check, its guard or its delivery; with none, all
   * @param verdict one of the two kinds of approval
   * @param renames each renamed column's old name with its new one
   */
  public static Answer approve(
      Workspace workspace,
      String run,
      List<String> checks,
      Decision.Verdict verdict,
      Map<String, String> renames,
      String reason) {
    try (Lake lake = open(workspace, run)) {
      RunRecord held = lake.history().requireOwn(run);
      List<Finding> findings = heldDeliveries(held, "approve");
      List<Finding> chosen =
          checks.isEmpty()
              ? unrejected(findings, lake.decisions().list())
              : checks.stream()
                  .flatMap(
                      check -> called(check, findings, workspace.settings().directory()).stream())
                  .distinct()
                  .toList();
      return store(workspace, lake, held, chosen, verdict, renames, reason);
    }
  }

  /**
   * To approve the rest of a run leaves its rejections standing. If there is no rest, it ends them.
   */
  private static List<Finding> unrejected(List<Finding> findings, List<Decision> decisions) {
    List<Decision> rejections = standingRejections(decisions);
    List<Finding> rest =
        findings.stream()
            .filter(
                finding ->
                    rejections.stream()
                        .noneMatch(
                            each ->
                                each.node().equals(finding.node())
                                    && each.delivery().equals(finding.delivery())))
            .toList();
    return rest.isEmpty() ? findings : rest;
  }

  private static List<Decision> standingRejections(List<Decision> decisions) {
    Map<List<Object>, Decision> latest = new LinkedHashMap<>();
    for (Decision decision : decisions) {
      List<Object> subject = List.of(decision.node(), decision.delivery());
      latest.remove(subject);
      latest.put(subject, decision);
    }
    return latest.values().stream()
        .filter(each -> each.verdict() == Decision.Verdict.REJECTED)
        .toList();
  }

  private static List<Finding> called(String name, List<Finding> findings, Path directory) {
    List<Finding> matches =
        findings.stream().filter(each -> (each.check() + ":").startsWith(name + ":")).toList();
    if (matches.isEmpty()) {
      if (findings.stream().anyMatch(each -> ("/" + fileOf(each)).endsWith("/" + name))) {
        return about(name, findings, directory);
      }
      throw Problem.of(
              ErrorCode.INVALID_ARGUMENT, "'%s' names no finding that can be approved.", name)
          .withHint(
              "There are: "
                  + String.join(", ", findings.stream().map(Finding::check).distinct().toList()))
          .toException();
    }
    return matches;
  }

  /**
   * Refuses deliveries, which are then passed over until they change.
   *
   * @param files which of the run's held files to refuse; with none, all of them
   */
  public static Answer reject(Workspace workspace, String run, List<String> files, String reason) {
    try (Lake lake = open(workspace, run)) {
      RunRecord held = lake.history().requireOwn(run);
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

  /**
   * Takes rejections back, so that the next run reads those deliveries.
   *
   * @param run whose rejections to take back. With none and no files, the run last rejected.
   * @param files which of them; with none, all
   */
  public static List<Decision> undo(
      Workspace workspace, Optional<String> run, List<String> files, String reason) {
    List<Decision> standing = standingRejections(list(workspace));
    Optional<String> id =
        run.map(given -> Runs.findOwn(workspace, given).id())
            .or(
                () ->
                    standing.stream()
                        .filter(any -> files.isEmpty())
                        .map(Decision::run)
                        .reduce((earlier, later) -> later));
    List<Decision> ofRun =
        standing.stream().filter(each -> id.map(each.run()::equals).orElse(true)).toList();
    if (ofRun.isEmpty()) {
      throw Problem.of(
              ErrorCode.INVALID_ARGUMENT,
              "There is no rejection%s to undo.",
              id.map(given -> " of run " + given).orElse(""))
          .withHint("`weir decisions` lists them.")
          .toException();
    }
    List<String> names = ofRun.stream().map(each -> each.delivery().name()).distinct().toList();
    List<String> chosen =
        files.stream()
            .map(file -> named(file, names, "rejected", workspace.settings().directory()))
            .toList();
    List<Decision> undone =
        ofRun.stream()
            .filter(each -> chosen.isEmpty() || chosen.contains(each.delivery().name()))
            .map(
                each ->
                    new Decision(
                        Decision.Verdict.WITHDRAWN,
                        each.node(),
                        each.check(),
                        each.delivery(),
                        Map.of(),
                        each.run(),
                        workspace.user(),
                        workspace.clock().instant(),
                        reason))
            .toList();
    try (Lake lake = Lake.openForWriting(workspace.settings().lake())) {
      lake.decisions().add(undone);
    }
    return undone;
  }

  /** Every decision, oldest first. */
  public static List<Decision> list(Workspace workspace) {
    try (Lake lake = Lake.openForReading(workspace.settings().lake())) {
      return lake.decisions().list();
    }
  }

  /** Looks the run up first, so that a mistaken command makes no lake. */
  private static Lake open(Workspace workspace, String run) {
    Runs.find(workspace, run);
    return Lake.openForWriting(workspace.settings().lake());
  }

  private static List<Finding> heldDeliveries(RunRecord run, String verb) {
    List<Finding> holding = run.findings().stream().filter(Finding::holds).toList();
    // A model's build can be accepted, but there is nothing in it to pass over.
    List<Finding> deliveries =
        holding.stream()
            .filter(each -> each.delivery() != null)
            .filter(each -> verb.equals("approve") || !each.check().equals(JoinGuard.CHECK))
            .toList();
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

  private static List<Finding> about(String file, List<Finding> findings, Path directory) {
    String match =
        named(file, findings.stream().map(Answers::fileOf).distinct().toList(), "held", directory);
    return findings.stream().filter(each -> fileOf(each).equals(match)).toList();
  }

  /** A file may be named by its path, or by its name alone if no other of them has that name. */
  private static String named(String file, List<String> names, String kind, Path directory) {
    Path wanted = directory.resolve(file).normalize();
    List<String> matches =
        names.stream().filter(name -> directory.resolve(name).normalize().equals(wanted)).toList();
    if (matches.isEmpty()) {
      matches = names.stream().filter(name -> name.endsWith("/" + file)).toList();
    }
    if (matches.size() != 1) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "'%s' does not name one %s file.", file, kind)
          .withHint("The " + kind + " files are: " + String.join(", ", names))
          .toException();
    }
    return matches.get(0);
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
