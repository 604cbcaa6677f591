package dev.weir.ops.alert;

import dev.weir.base.Alert;
import dev.weir.base.ErrorCode;
import dev.weir.base.Finding;
import dev.weir.base.Problem;
import dev.weir.lake.Lake;
import dev.weir.lake.alerts.AlertStore;
import dev.weir.lake.alerts.Incident;
import dev.weir.lake.alerts.Message;
import dev.weir.lake.alerts.Outbox;
import dev.weir.ops.SourceFreshness;
import dev.weir.project.alerts.Channel;
import dev.weir.project.alerts.DataAlert;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.run.Runner;
import dev.weir.run.Workspace;
import dev.weir.run.alert.Alerts;
import dev.weir.run.alert.Courier;
import dev.weir.run.alert.RunWatch;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What people do with alerts. */
public final class AlertDesk {
  private AlertDesk() {}

  /**
   * How a target's alerts stand. The messages have no rows, and a recipient is personal data.
   *
   * @param messages the newest, newest first
   */
  public record Status(List<Incident> open, long pending, long failed, List<Message> messages) {}

  public static Status status(Lake lake, ProjectSettings settings, int limit) {
    AlertStore store = lake.alerts(Runner.owner(settings));
    Outbox outbox = store.outbox();
    return new Status(
        store.incidents(),
        outbox.count(Message.State.PENDING),
        outbox.count(Message.State.FAILED),
        outbox.newest(limit).stream().map(Message::withoutRows).toList());
  }

  /** Queues and delivers what is due, and gives the messages that it has tried. */
  public static List<Message> send(Workspace workspace) {
    requireAlerts(workspace);
    return Alerts.with(workspace, Alerts::settle);
  }

  /** The same, with every message that waits or was given up. */
  public static List<Message> retry(Workspace workspace) {
    requireAlerts(workspace);
    return Alerts.with(
        workspace,
        alerts -> {
          alerts.store().write(() -> alerts.store().outbox().retry(workspace.clock().instant()));
          return alerts.settle();
        });
  }

  /** Sends a trial to one channel or to all, past the outbox. */
  public static List<Message> test(Workspace workspace, Optional<String> name) {
    requireAlerts(workspace);
    List<Channel> channels = workspace.settings().alerts().channels();
    name.ifPresent(wanted -> named("channel", wanted, channels, Channel::name));
    return new Courier(workspace)
        .direct(
            channel ->
                name.map(channel.name()::equals).orElse(channel.kind() != Channel.Kind.HEARTBEAT),
            Alert.of(
                Alert.Kind.TEST,
                "A test",
                List.of(workspace.user() + " has sent this with `weir alerts test`.")));
  }

  /** Ends an incident without a word, so that it is not repeated. */
  public static Incident close(Workspace workspace, String id) {
    return Alerts.with(
        workspace,
        alerts -> {
          Incident incident = named("open alert", id, alerts.store().incidents(), Incident::id);
          alerts.store().write(() -> alerts.store().remove(incident));
          return incident;
        });
  }

  /** Counts a data alert's present rows as sent, and gives how many keys were new. */
  public static int skip(Workspace workspace, String name) {
    DataAlert alert =
        named("data alert", name, workspace.settings().alerts().alerts(), DataAlert::name);
    return Alerts.with(workspace, alerts -> alerts.skip(alert));
  }

  /** Tells of the sources that have gone stale, and of those that are fresh again. */
  public static void reportFreshness(Workspace workspace, List<SourceFreshness.Result> results) {
    if (results.isEmpty() || !Alerts.areOn(workspace.settings())) {
      return;
    }
    RunWatch.quietly(
        workspace,
        () ->
            Alerts.with(
                workspace,
                alerts -> {
                  for (SourceFreshness.Result result : results) {
                    alerts.report(
                        "source " + result.id(), staleness(result), result.name() + " is fresh");
                  }
                  return alerts.settle();
                }));
  }

  private static Optional<Incident> staleness(SourceFreshness.Result result) {
    if (result.status() == SourceFreshness.Status.PASS) {
      return Optional.empty();
    }
    Finding finding = result.finding();
    String lead = finding != null && !finding.holds() ? "Going stale: " : "Stale: ";
    String line =
        finding == null
            ? "Its age cannot be measured. `weir source freshness` says why."
            : finding.message();
    return Optional.of(
        Incident.of(
            "source " + result.id(),
            List.of(result.status().name()),
            Alert.of(Alert.Kind.STALE, lead + result.name(), List.of(line)),
            result.checkedAt()));
  }

  private static void requireAlerts(Workspace workspace) {
    if (!Alerts.areOn(workspace.settings())) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG,
              workspace.settings().alerts().isEmpty()
                  ? "The target '%s' has no channel and no data alert."
                  : "A branch of '%s' sends no alerts.",
              workspace.settings().target().name())
          .withHint("weir.yml names them for main, as in channels: {oncall: {webhook: URL}}")
          .toException();
    }
  }

  private static <T> T named(String what, String wanted, List<T> all, Function<T, String> name) {
    return all.stream()
        .filter(each -> name.apply(each).equals(wanted))
        .findFirst()
        .orElseThrow(
            () ->
                Problem.of(ErrorCode.NOT_FOUND, "There is no %s '%s'.", what, wanted)
                    .suggesting(wanted, all.stream().map(name).toList())
                    .toException());
  }
}
