package dev.weir.load.guard;

import dev.weir.base.Finding.Severity;
import dev.weir.project.loads.Guard;
import dev.weir.project.loads.GuardSettings;
import dev.weir.project.loads.GuardSettings.Level;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;

/**
 * Puts a batch before every guard, and shares the false-alarm budget out among them. It sees
 * summaries only.
 *
 * @param repeats the most that repeated rows may cause: a warning if a key absorbs them
 */
record Jury(GuardSettings settings, Flow flow, Severity repeats) {
  /** A warning needs evidence that is this much weaker than for a hold. */
  private static final int WARNING_FACTOR = 10;

  /** The guards of the whole delivery have half of the budget, and the columns share the rest. */
  private static final int WHOLE_GUARDS = 4;

  /** An alarm that passed the bar. */
  record Verdict(Alarm alarm, Severity severity) {}

  /**
   * At most one verdict for each check.
   *
   * @param others the hours of the run's other deliveries
   */
  List<Verdict> judge(Batch batch, History history, NavigableMap<Long, Long> others) {
    Optional<Timeline> timeline = Timeline.of(history, batch);
    List<Alarm> alarms = ofWhole(batch, history, timeline, others);
    if (history.batches().size() >= History.FEWEST) {
      alarms.addAll(ofColumns(batch, history, timeline));
    }
    List<Verdict> verdicts =
        alarms.stream()
            .flatMap(alarm -> weigh(alarm, batch.columns().size()).stream())
            .sorted(Comparator.comparing(Verdict::severity))
            .toList();
    Map<String, Verdict> byCheck = new LinkedHashMap<>();
    for (Verdict verdict : verdicts) {
      if (verdicts.stream().noneMatch(other -> explains(other, verdict))) {
        byCheck.putIfAbsent(verdict.alarm().check(), verdict);
      }
    }
    return List.copyOf(byCheck.values());
  }

  private List<Alarm> ofWhole(
      Batch batch, History history, Optional<Timeline> timeline, NavigableMap<Long, Long> others) {
    List<Alarm> alarms = new ArrayList<>();
    Repeats repeated = new Repeats(history, repeats);
    repeated.within(batch).ifPresent(alarms::add);
    if (flow != Flow.SNAPSHOTS) {
      repeated.again(batch).ifPresent(alarms::add);
    }
    if (timeline.isPresent() && batch.rows() > 0) {
      new Skips(timeline.get(), history.timeColumn()).find(batch, others).ifPresent(alarms::add);
      Volume.perPeriod(batch, timeline.get(), flow).ifPresent(alarms::add);
    } else if (flow != Flow.STREAM && batch.hours().isEmpty()) {
      // With a key, a small file may be a correction; with a time, an empty one may be a quiet day.
      boolean decisive = flow == Flow.SNAPSHOTS || (repeats == Severity.HOLD && timeline.isEmpty());
      Volume.perDelivery(batch, history, Alarm.holdIf(decisive)).ifPresent(alarms::add);
    }
    return alarms;
  }

  private List<Alarm> ofColumns(Batch batch, History history, Optional<Timeline> timeline) {
    Extent extent = extent(batch, history, timeline);
    List<Alarm> alarms = new ArrayList<>();
    batch
        .columns()
        .forEach(
            (name, now) -> {
              Scale scale = new Scale(name, now, history.of(Guard.SCALE, name, now));
              alarms.addAll(new Values(name, now, history).find());
              if (name.equals(history.timeColumn())) {
                return;
              }
              alarms.addAll(scale.find());
              boolean text = now.kind() == ColumnSummary.Kind.TEXT;
              if (extent != Extent.PART && (text || (extent == Extent.WHOLE && !scale.counts()))) {
                new Categories(name, now, history.of(Guard.MISSING_CATEGORY, name, now))
                    .find()
                    .ifPresent(alarms::add);
              }
            });
    alarms.addAll(new Swaps(batch, history).find(alarms));
    return alarms;
  }

  /** How much of the usual variety a batch can be expected to have. */
  private enum Extent {
    WHOLE,
    /** It covers less time than usual. */
    SHORT,
    /** It may be a correction, or one of several for its period. */
    PART
  }

  private Extent extent(Batch batch, History history, Optional<Timeline> timeline) {
    if (timeline.isEmpty()) {
      double usual = Odds.median(history.batches().stream().mapToDouble(Batch::rows));
      return batch.rows() < usual * 0.4 ? Extent.PART : Extent.WHOLE;
    }
    NavigableMap<Long, Long> fresh = timeline.get().place(batch).fresh();
    if (Timeline.total(fresh) * 2 < batch.rows()) {
      return Extent.PART;
    }
    return Timeline.span(fresh) < timeline.get().usualSpan() * 0.8 ? Extent.SHORT : Extent.WHOLE;
  }

  private Optional<Verdict> weigh(Alarm alarm, int columns) {
    double bar =
        settings.falseAlarms()
            / 2
            / (alarm.columns().isEmpty() ? WHOLE_GUARDS : Math.max(WHOLE_GUARDS, columns));
    Level level = settings.level(alarm.guard(), alarm.columns());
    if (level == Level.OFF || !(alarm.chance() <= bar * WARNING_FACTOR)) {
      return Optional.empty();
    }
    boolean strong = level == Level.HOLD && alarm.chance() <= bar;
    return Optional.of(new Verdict(alarm, strong ? alarm.strongest() : Severity.WARN));
  }

  /** A swap shows in many ways, and is reported once. */
  private static boolean explains(Verdict swap, Verdict other) {
    return swap.alarm().guard() == Guard.SWAPPED_COLUMNS
        && other.alarm().guard() != Guard.SWAPPED_COLUMNS
        && swap.severity().compareTo(other.severity()) <= 0
        && !Collections.disjoint(swap.alarm().columns(), other.alarm().columns());
  }
}
