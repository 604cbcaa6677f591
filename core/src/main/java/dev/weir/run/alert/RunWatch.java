package dev.weir.run.alert;

import dev.weir.base.Alert;
import dev.weir.base.ErrorCode;
import dev.weir.base.Event;
import dev.weir.base.Problem;
import dev.weir.base.RecordedFlags;
import dev.weir.base.WeirException;
import dev.weir.lake.Lake;
import dev.weir.lake.alerts.AlertStore;
import dev.weir.lake.alerts.Incident;
import dev.weir.lake.alerts.Message;
import dev.weir.plan.RunRequest;
import dev.weir.project.manifest.Manifest;
import dev.weir.run.Workspace;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends the alerts of a run when it ends. No trouble with them fails the run. */
public final class RunWatch implements AutoCloseable {
  private final Workspace workspace;
  private final @Nullable Alerts alerts;

  public RunWatch(Workspace workspace, Lake lake, Manifest manifest) {
    this.workspace = workspace;
    this.alerts =
        Alerts.areOn(workspace.settings()) ? new Alerts(workspace, lake, () -> manifest) : null;
  }

  /** Called under the run's locks. Rows that an earlier run left unsent may be about to go. */
  public void begin(RunRequest request) {
    if (alerts != null) {
      alerts.queueRows();
      AlertStore store = alerts.store();
      store.write(
          () ->
              store.watch(
                  new AlertStore.Watched(workspace.runId(), request.has(RunRequest.Option.RETRIED)),
                  workspace.clock().instant()));
    }
  }

  @Override
  public void close() {
    if (alerts != null) {
      quietly(workspace, alerts::settle);
    }
  }

  /** Tells of a run that has no record. A job tells of its own, since it knows what follows. */
  public static void couldNotStart(Workspace workspace, RunRequest request, Problem problem) {
    if (new RecordedFlags(request.arguments()).job().isEmpty()) {
      couldNotStart(workspace, request.arguments(), problem);
    }
  }

  /** Tells of a command line that has come to no run. */
  public static void couldNotStart(Workspace workspace, List<String> arguments, Problem problem) {
    if (Alerts.areOn(workspace.settings())) {
      couldNotStart(workspace, RunAlerts.scope(arguments), RunAlerts.subject(arguments), problem);
    }
  }

  /** If the lake itself is the trouble, there is one attempt to send it. */
  public static void couldNotStart(
      Workspace workspace, String scope, String subject, Problem problem) {
    if (problem.code() == ErrorCode.CANCELLED || problem.code() == ErrorCode.ERASURE_UNFINISHED) {
      return;
    }
    Alert alert =
        Alert.of(
            Alert.Kind.FAILED,
            "Failed: " + subject + " could not start",
            Wording.brief(problem).stream().map(workspace.settings().secrets()::mask).toList());
    Incident incident =
        Incident.of(scope, List.of(problem.code().name()), alert, workspace.clock().instant());
    quietly(
        workspace,
        () -> {
          try {
            return Alerts.with(
                workspace,
                alerts -> {
                  alerts.store().write(() -> alerts.raise(incident));
                  return alerts.deliver();
                });
          } catch (WeirException lakeIsAway) {
            return new Courier(workspace)
                .direct(channel -> channel.events().contains(Alert.Kind.FAILED), alert);
          }
        });
  }

  /** Does some sending, and says what has not arrived. */
  public static void quietly(Workspace workspace, Supplier<List<Message>> sending) {
    if (workspace.cancellation().isRequested()) {
      return;
    }
    Consumer<String> note = text -> workspace.listener().on(new Event.Note(text));
    try {
      sending.get().stream()
          .filter(message -> message.state() != Message.State.DELIVERED)
          .map(
              message ->
                  "An alert to %s was not delivered: %s. %s"
                      .formatted(
                          message.channel().isEmpty() ? "a recipient of rows" : message.channel(),
                          message.error().replaceFirst("\\.$", ""),
                          message.state() == Message.State.PENDING
                              ? "The next run, `weir serve` or `weir alerts send` tries again."
                              : "It is not tried again."))
          .distinct()
          .forEach(note);
    } catch (WeirException failure) {
      note.accept(
          "The alerts were not sent; `weir alerts send` tries again. " + failure.problem().text());
    }
  }
}
