package dev.weir.run.alert;

import dev.weir.base.Alert;
import dev.weir.base.Rows;
import dev.weir.lake.alerts.AlertStore;
import dev.weir.lake.alerts.Incident;
import dev.weir.lake.alerts.Message;
import dev.weir.project.alerts.AlertSettings;
import dev.weir.project.alerts.Channel;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Opens and ends incidents, and queues a message for each channel that is to hear of it. The caller
 * provides the transaction.
 */
record Incidents(AlertSettings settings, AlertStore store, Instant now) {

  /** Trouble that is already known is told only to the channels that are due to hear it again. */
  void raise(Incident incident) {
    tell(
        store.incidents().stream()
            .filter(known -> known.id().equals(incident.id()))
            .findFirst()
            .map(known -> incident.since(known.openedAt(), known.told()))
            .orElse(incident));
  }

  /** The holds that some channel is due to hear of again. */
  List<Incident> dueAgain() {
    return store.incidents().stream()
        .filter(incident -> incident.holds() && !due(incident).isEmpty())
        .toList();
  }

  void tell(Incident incident) {
    Map<String, Instant> told = new TreeMap<>(incident.told());
    for (Channel channel : due(incident)) {
      queue(channel, wording(incident, channel));
      told.put(channel.name(), now);
    }
    store.put(incident.since(incident.openedAt(), told));
  }

  /** A channel gets no event but those that it lists, so one that hears of a hold gets that. */
  private static Alert wording(Incident incident, Channel channel) {
    Alert alert = incident.alert();
    String title = alert.title();
    List<String> lines = new ArrayList<>(alert.lines());
    if (incident.told().containsKey(channel.name())) {
      String since = incident.openedAt().truncatedTo(ChronoUnit.MINUTES).toString();
      title += " (still, since " + since.replace(":00Z", "Z") + ")";
      if (incident.holds()) {
        lines.add("`weir alerts close " + incident.id() + "` ends these reminders.");
      }
    }
    Alert.Kind event = channel.events().contains(alert.event()) ? alert.event() : Alert.Kind.HELD;
    return new Alert(event, title, lines, alert.run(), alert.rows());
  }

  /** Tells of something that has no end. */
  void announce(Alert alert) {
    settings.channels().stream()
        .filter(channel -> channel.events().contains(alert.event()))
        .forEach(channel -> queue(channel, alert));
  }

  /**
   * Ends an incident. Whoever has not heard of it does not hear of its end, unless recoveries are
   * all that they hear of.
   */
  void recover(Incident incident, String how, @Nullable String run) {
    store.remove(incident);
    Alert alert =
        new Alert(
            Alert.Kind.RECOVERED,
            "Recovered: " + how,
            List.of("This ends: " + incident.alert().title()),
            run,
            Rows.NONE);
    for (Channel channel : settings.channels()) {
      if (channel.events().contains(Alert.Kind.RECOVERED)
          && (incident.told().containsKey(channel.name()) || channel.events().size() == 1)) {
        queue(channel, alert);
      }
    }
  }

  List<Incident> in(String scope) {
    return store.incidents().stream().filter(incident -> incident.scope().equals(scope)).toList();
  }

  /** Raises one in place of any other of its scope. */
  void replace(Incident incident) {
    in(incident.scope()).stream()
        .filter(other -> !other.id().equals(incident.id()))
        .forEach(store::remove);
    raise(incident);
  }

  private List<Channel> due(Incident incident) {
    List<Channel> due = new ArrayList<>();
    for (Channel channel : settings.channels()) {
      Instant last = incident.told().get(channel.name());
      if ((channel.events().contains(incident.alert().event())
              || (incident.holds() && channel.events().contains(Alert.Kind.HELD)))
          && (last == null
              || channel.every().filter(pause -> !last.plus(pause).isAfter(now)).isPresent())) {
        due.add(channel);
      }
    }
    return due;
  }

  private void queue(Channel channel, Alert alert) {
    store.outbox().add(Message.of(channel.name(), "", alert, now));
  }
}
