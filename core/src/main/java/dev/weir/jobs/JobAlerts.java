package dev.weir.jobs;

import dev.weir.base.Alert;
import dev.weir.base.Problem;
import dev.weir.base.Rows;
import dev.weir.lake.Lake;
import dev.weir.lake.alerts.Incident;
import dev.weir.lake.alerts.Message;
import dev.weir.lake.jobs.Firing;
import dev.weir.ops.SourceFreshness;
import dev.weir.ops.alert.AlertDesk;
import dev.weir.project.alerts.Channel;
import dev.weir.run.Workspace;
import dev.weir.run.alert.Alerts;
import dev.weir.run.alert.Courier;
import dev.weir.run.alert.RunWatch;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The alerts that only a server can send, and its delivering of all others. */
public final class JobAlerts implements JobObserver {
  private static final Duration DELIVERY_PAUSE = Duration.ofSeconds(5);
  private static final Duration FRESHNESS_PAUSE = Duration.ofMinutes(5);
  private static final String PROJECT = "project";

  private final ProjectWatch projects;
  private final Map<String, Instant> beats = new ConcurrentHashMap<>();

  public JobAlerts(ProjectWatch projects) {
    this.projects = projects;
  }

  public List<Chore> chores() {
    return List.of(
        new Chore("Sending alerts", DELIVERY_PAUSE, this::deliver),
        new Chore("The heartbeat", DELIVERY_PAUSE, this::beat),
        new Chore("Checking freshness", FRESHNESS_PAUSE, JobAlerts::checkFreshness));
  }

  @Override
  public void missedSla(Workspace workspace, Lake lake, List<Firing> firings) {
    if (!Alerts.areOn(workspace.settings())) {
      return;
    }
    Firing first = firings.get(0);
    String others = firings.size() == 1 ? "" : " So were " + (firings.size() - 1) + " later ones.";
    Alert alert =
        new Alert(
            Alert.Kind.MISSED_SLA,
            "Late: job " + first.job(),
            List.of(
                "Its firing for %s was to be published by %s.%s"
                    .formatted(first.slot().text(ZoneOffset.UTC), first.deadline(), others),
                "`weir jobs " + first.job() + "` says what it waits for."),
            first.run(),
            Rows.NONE);
    alerts(workspace, lake)
        .raise(
            Incident.of(
                Alerts.scopeOf(first.job()), List.of(), alert, workspace.clock().instant()));
  }

  /** If a run that could not start has told of that itself, this is the same incident. */
  @Override
  public void failed(Workspace workspace, Firing firing, Problem problem) {
    Alert alert =
        Alert.of(Alert.Kind.FAILED, "Failed: job " + firing.job(), problem.text().lines().toList());
    Incident incident =
        Incident.of(
            Alerts.scopeOf(firing.job()),
            List.of(problem.code().name()),
            alert,
            workspace.clock().instant());
    change(workspace, alerts -> alerts.store().write(() -> alerts.raise(incident)));
  }

  @Override
  public void projectBroken(Workspace workspace, Problem problem) {
    List<String> lines = new ArrayList<>(problem.text().lines().toList());
    lines.add("The last good version keeps running.");
    Alert alert = Alert.of(Alert.Kind.FAILED, "Failed: an edit has broken the project", lines);
    Incident incident = Incident.of(PROJECT, lines, alert, workspace.clock().instant());
    change(workspace, alerts -> alerts.report(PROJECT, Optional.of(incident), ""));
  }

  private void deliver(Workspace workspace) {
    change(
        workspace,
        alerts -> {
          // This also ends what a server before this one has seen.
          if (projects.problem().isEmpty()) {
            alerts.report(PROJECT, Optional.empty(), "the project is mended");
          }
          RunWatch.quietly(workspace, alerts::settle);
        });
  }

  private void change(Workspace workspace, Consumer<Alerts> work) {
    if (Alerts.areOn(workspace.settings())) {
      try (Lake lake = Lake.openForWriting(workspace.settings().lake())) {
        work.accept(alerts(workspace, lake));
      }
    }
  }

  private Alerts alerts(Workspace workspace, Lake lake) {
    return new Alerts(workspace, lake, () -> projects.current().manifest());
  }

  /** A scheduler does no chores while it cannot reach its lake, so the beats then stop. */
  private void beat(Workspace workspace) {
    Instant now = workspace.clock().instant();
    Predicate<Channel> due =
        channel ->
            channel.kind() == Channel.Kind.HEARTBEAT
                && channel
                    .every()
                    .filter(
                        pause ->
                            !beats
                                .getOrDefault(channel.name(), Instant.EPOCH)
                                .plus(pause)
                                .isAfter(now))
                    .isPresent();
    if (Alerts.areOn(workspace.settings())) {
      RunWatch.quietly(
          workspace,
          () -> {
            List<Message> sent =
                new Courier(workspace)
                    .direct(due, Alert.of(Alert.Kind.HEARTBEAT, "Weir is alive", List.of()));
            sent.forEach(message -> beats.put(message.channel(), now));
            return sent;
          });
    }
  }

  private static void checkFreshness(Workspace workspace) {
    if (Alerts.areOn(workspace.settings())
        && workspace.settings().alerts().channels().stream()
            .anyMatch(channel -> channel.events().contains(Alert.Kind.STALE))) {
      AlertDesk.reportFreshness(workspace, SourceFreshness.measure(workspace));
    }
  }
}
