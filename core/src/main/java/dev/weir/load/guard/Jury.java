package dev.weir.load.guard;

import dev.weir.base.Finding.Severity;
import dev.weir.project.loads.Guard;
import dev.weir.project.loads.GuardSettings;
import dev.weir.project.loads.GuardSettings.Level;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.Setting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Puts a batch before every guard, and shares the false-alarm budget out among them. It sees
 * summaries only.
 */
record Jury(LoadDefinition load, Flow flow) {
  /** A warning needs evidence that is this much weaker than for a hold. */
  private static final int WARNING_FACTOR = 10;

  /**
   * Volume and repeats have a quarter of the budget each, and the columns share the other half. A
   * skipped period and a repeated delivery are seldom in doubt, and are weighed like the former.
   */
  private static final int WHOLE_GUARDS = 2;

  /** The chances err on the high side, and a hold also needs a difference that matters. */
  private static final double CAUTION = 1.5;

  private static final int FEWEST_COLUMNS = 4;

  /**
   * A source that was rightly unlike its history will be so again, more often than the chances say.
   * So each approval asks for evidence that is this much stronger, up to a limit.
   */
  private static final double WARINESS = 3;

  private static final double MOST_WARINESS = 10;

  /** An alarm that passed the bar. */
  record Verdict(Alarm alarm, Severity severity) {}

  /**
   * At most one verdict for each check.
   *
   * @param rounds of that history
   * @param others the hours of the run's other deliveries
   */
  List<Verdict> judge(
      Batch batch, History history, Rounds rounds, NavigableMap<Long, Long> others) {
    Optional<Timeline> timeline = Timeline.of(history, batch, flow);
    List<Alarm> alarms = ofRepeats(batch, history, timeline);
    if (timeline.isPresent() && batch.rows() > 0) {
      alarms.addAll(ofTime(batch, history, timeline.get(), rounds, others));
    } else if (flow != Flow.STREAM && batch.hours().isEmpty()) {
      ofSize(batch, history, timeline).ifPresent(alarms::add);
    }
    if (history.batches().size() >= History.FEWEST) {
      alarms.addAll(ofColumns(batch, history, timeline));
    }
    long columns = batch.columns().values().stream().filter(each -> each.filled() > 0).count();
    // The files of a period's members hold one run, so they share one delivery's budget.
    int files = flow == Flow.FILES ? rounds.size() : 1;
    List<Verdict> verdicts =
        alarms.stream()
            .flatMap(alarm -> weigh(alarm.among(files), columns, history).stream())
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

  /** The only gap in a history, if it lies before or within one of its batches. */
  List<Verdict> judgeLoneGap(History history, int index) {
    Batch batch = history.batches().get(index);
    return Timeline.of(history, batch, flow)
        .flatMap(timeline -> new Skips(timeline, history.timeColumn()).lone(batch))
        .flatMap(alarm -> weigh(alarm, 0, history))
        .stream()
        .toList();
  }

  /** Whether the files of a run, with which a history ends, are all that their period has. */
  List<Verdict> judgeRun(History history) {
    if (flow != Flow.FILES) {
      return List.of();
    }
    Batch last = history.batches().get(history.batches().size() - 1);
    return Attendance.soFar(new Rounds(history), last)
        .flatMap(each -> weigh(each, 0, history))
        .stream()
        .toList();
  }

  /**
   * Whether a run's rows are older than those that they would replace.
   *
   * @param batches of all of them
   * @param hours how many of them each hour has
   */
  List<Verdict> judgeReplacement(
      History history, List<Batch> batches, NavigableMap<Long, Long> hours) {
    return Staleness.find(history, batches, hours).flatMap(each -> weigh(each, 0, history)).stream()
        .toList();
  }

  private List<Alarm> ofRepeats(Batch batch, History history, Optional<Timeline> timeline) {
    List<Alarm> alarms = new ArrayList<>();
    boolean keyed = !load.key().isEmpty();
    Repeats repeated = new Repeats(history, Alarm.holdIf(!keyed));
    repeated.within(batch).ifPresent(alarms::add);
    if (flow != Flow.SNAPSHOTS) {
      repeated
          .again(batch)
          .or(
              () ->
                  timeline
                      .filter(any -> !keyed && flow == Flow.FILES)
                      .flatMap(time -> repeated.periodsAgain(batch, time)))
          .ifPresent(alarms::add);
    }
    return alarms;
  }

  /** With a key, a small file may be a correction; with a time, an empty one may be a quiet day. */
  private Optional<Alarm> ofSize(Batch batch, History history, Optional<Timeline> timeline) {
    boolean keyed = !load.key().isEmpty();
    boolean decisive =
        flow == Flow.SNAPSHOTS
            || (!keyed && timeline.map(time -> batch.rows() == 0 && time.isNextDue()).orElse(true));
    return new Volume(batch, history, flow, keyed).perDelivery(Alarm.holdIf(decisive));
  }

  private List<Alarm> ofTime(
      Batch batch,
      History history,
      Timeline timeline,
      Rounds rounds,
      NavigableMap<Long, Long> others) {
    // One member's file says little of a period, and those of many fill the history within a few.
    Optional<Timeline> periods = Optional.of(timeline);
    if (flow == Flow.FILES && rounds.isOneEach()) {
      periods =
          rounds.begins(batch)
              ? Timeline.of(rounds.merged(), batch, flow).or(() -> Optional.of(timeline))
              : Optional.empty();
    }
    Optional<Alarm> gap =
        periods.flatMap(time -> new Skips(time, history.timeColumn()).find(batch, others));
    boolean held =
        gap.flatMap(alarm -> weigh(alarm, 0, history))
            .filter(verdict -> verdict.severity() == Severity.HOLD)
            .isPresent();
    // Whoever has turned that guard down does not want its gaps held by that of volume.
    boolean muted =
        gap.isPresent() && load.guards().level(Guard.SKIPPED_PERIOD, List.of()) != Level.HOLD;
    List<Alarm> alarms = new ArrayList<>(gap.stream().toList());
    alarms.addAll(
        new PeriodCounts(batch, history, timeline, flow, !load.key().isEmpty())
            .find(rounds, held || muted ? Volume.Lead.NONE : Volume.Lead.EMPTY_PERIODS, others));
    return alarms;
  }

  private List<Alarm> ofColumns(Batch batch, History history, Optional<Timeline> timeline) {
    Extent extent = Extent.of(batch, history, timeline);
    History peers = extent.peers(batch, history, timeline);
    Occasion occasion = Occasion.of(batch, extent, peers, timeline);
    Categories.Setting setting = new Categories.Setting(extent, flow, history.isCut());
    // In a longer delivery than usual, each member of a roster comes more than once.
    boolean isUsualSpan =
        timeline
            .filter(time -> Timeline.span(time.place(batch).all()) <= time.usualSpan() * 1.2)
            .isPresent();
    List<Alarm> alarms = new ArrayList<>();
    for (String name : batch.columns().keySet()) {
      ColumnSummary now = batch.column(name).orElseThrow();
      alarms.addAll(new Values(name, now, history, occasion).find());
      new Twins(batch, history, name).find().ifPresent(alarms::add);
      if (name.equals(history.timeColumn())) {
        continue;
      }
      List<ColumnSummary> earlier = history.of(name, now);
      List<ColumnSummary> alike = peers.of(name, now);
      Scale scale = new Scale(name, now, Units.levelled(earlier));
      boolean counts = now.kind().isNumber() && scale.counts();
      alarms.addAll(scale.find(extent, Units.levelled(alike)));
      if (extent == Extent.WHOLE && !counts) {
        new Companions(batch, peers, name)
            .find()
            .filter(any -> !scale.isCode())
            .ifPresent(alarms::add);
      }
      if (!counts && !marksDeletions(name)) {
        alarms.addAll(new Categories(name, now, alike, setting).find());
        if (extent == Extent.WHOLE) {
          new Remnants(name, now, alike, occasion).find().ifPresent(alarms::add);
        }
      }
      if (load.key().isEmpty() && flow == Flow.FILES && (counts || isUsualSpan)) {
        Repeats.ofIds(batch, name, history).ifPresent(alarms::add);
        new Serials(batch.rows(), name, now, history).find().ifPresent(alarms::add);
      }
      // Many faults leave fewer values, and their own guards name them better.
      if (extent == Extent.WHOLE) {
        Variety variety = new Variety(name, now, alike, flow);
        boolean isNamed = alarms.stream().anyMatch(alarm -> alarm.isSureOf(name));
        variety
            .swamped(occasion)
            .or(() -> variety.poorer().filter(any -> !isNamed))
            .ifPresent(alarms::add);
      }
    }
    alarms.addAll(new Swaps(batch, history).find(alarms));
    return alarms;
  }

  /** The kinds of change in a log of changes come and go. */
  private boolean marksDeletions(String column) {
    Setting when = load.deletedWhen();
    return when != null && Stream.of(when.text().split("\\W+")).anyMatch(column::equalsIgnoreCase);
  }

  private Optional<Verdict> weigh(Alarm alarm, long columns, History history) {
    GuardSettings settings = load.guards();
    double bar =
        settings.falseAlarms()
            * CAUTION
            / 2
            / (alarm.columns().isEmpty() ? WHOLE_GUARDS : Math.max(FEWEST_COLUMNS, columns));
    Level level = settings.level(alarm.guard(), alarm.columns());
    if (level == Level.OFF || !(alarm.chance() <= bar * WARNING_FACTOR)) {
      return Optional.empty();
    }
    double wariness = Math.min(MOST_WARINESS, Math.pow(WARINESS, history.approvals()));
    boolean strong = level == Level.HOLD && alarm.chance() * wariness <= bar;
    return Optional.of(new Verdict(alarm, strong ? alarm.strongest() : Severity.WARN));
  }

  /** One fault shows in many ways, and is reported by the guard that names it best. */
  private static boolean explains(Verdict cause, Verdict other) {
    Guard guard = cause.alarm().guard();
    Guard effect = other.alarm().guard();
    boolean isOfMembers = effect == Guard.MISSING_CATEGORY || effect == Guard.REPEATS;
    boolean names =
        switch (guard) {
          case SWAPPED_COLUMNS -> effect != guard;
          case NULLS -> effect == Guard.TEXT_SHAPE || isOfMembers;
          case TEXT_SHAPE, SCALE -> isOfMembers;
          default -> false;
        };
    return names
        && cause.severity().compareTo(other.severity()) <= 0
        && !Collections.disjoint(cause.alarm().columns(), other.alarm().columns());
  }
}
