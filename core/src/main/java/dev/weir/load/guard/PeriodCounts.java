package dev.weir.load.guard;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;

/**
 * Puts a batch before the guards that count its rows by their time, other than that of gaps.
 *
 * @param keyed whether rows may be new versions of earlier ones
 */
record PeriodCounts(Batch batch, History history, Timeline timeline, Flow flow, boolean keyed) {
  /** A file within so many times, or so many rows, of one of its member's is like it. */
  private static final int ALIKE_TIMES = 2;

  private static final int ALIKE_ROWS = 10;

  /**
   * @param others the hours of the run's other deliveries
   */
  List<Alarm> find(Rounds rounds, Volume.Lead lead, NavigableMap<Long, Long> others) {
    if (flow != Flow.FILES) {
      return volume(lead).stream().toList();
    }
    List<Alarm> alarms = new ArrayList<>();
    rounds
        .members()
        .of(batch)
        .map(rounds::filesOf)
        .map(this::volumeOfMember)
        .orElseGet(() -> volume(lead))
        .ifPresent(alarms::add);
    new Cutoff(batch, timeline).find(others).ifPresent(alarms::add);
    Attendance.before(batch, rounds).ifPresent(alarms::add);
    PartFiles.before(batch, rounds).ifPresent(alarms::add);
    return alarms;
  }

  private Optional<Alarm> volume(Volume.Lead lead) {
    return new Volume(batch, history, flow, keyed).perPeriod(timeline, lead);
  }

  /** Members differ in size, and only the first of their files has a new period. */
  private Optional<Alarm> volumeOfMember(List<Batch> files) {
    History own = new History(history.timeColumn(), files);
    if (files.size() >= History.FEWEST) {
      return Timeline.of(own, batch, flow)
          .flatMap(time -> new Volume(batch, own, flow, keyed).perPeriod(time, Volume.Lead.NONE));
    }
    // The files of all members stand in, though a newcomer may be of any size.
    return volume(Volume.Lead.NONE)
        .filter(any -> files.stream().noneMatch(this::isAlike))
        .map(alarm -> files.isEmpty() ? alarm.asWarning() : alarm);
  }

  private boolean isAlike(Batch other) {
    long fewer = Math.min(batch.rows(), other.rows());
    return Math.max(batch.rows(), other.rows()) < Math.max(fewer * ALIKE_TIMES, fewer + ALIKE_ROWS);
  }
}
