package dev.weir.load.guard;

import dev.weir.load.guard.ColumnSummary.Kind;
import dev.weir.load.guard.ColumnSummary.Lengths;
import dev.weir.project.loads.Guard;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds a rise in nulls and placeholders, and texts that no longer look as they did. */
record Values(String column, ColumnSummary now, History history, Occasion occasion) {
  private static final int LATELY = 12;
  private static final double BEGUN = 0.2;

  /** What so many rows have means something, and comes and goes with the kinds of rows. */
  private static final double COMMON = 0.2;

  /** The first nulls or zeros of a column warn from so many rows, and such a share of them. */
  private static final int FEWEST_FIRST = 10;

  private static final double LEAST_FIRST = 0.01;

  /** A rating or a count of a few comes down to zero in a step or two. */
  private static final int FAR_FROM_ZERO = 10;

  /** A share of zeros that was low matters at so many times its highest. */
  private static final int TIMES = 3;

  List<Alarm> find() {
    List<Alarm> alarms = new ArrayList<>();
    for (Trait trait : Trait.values()) {
      if (trait.appliesTo(now.kind())) {
        rise(trait).ifPresent(alarms::add);
      }
    }
    List<ColumnSummary> texts =
        history.of(column, now).stream().filter(each -> each.lengths() != null).toList();
    if (now.kind() == Kind.TEXT && now.filled() >= 3 && texts.size() >= History.FEWEST) {
      new Spellings(column, now, texts).find().ifPresent(alarms::add);
      newShapes(texts).ifPresent(alarms::add);
      length(texts).ifPresent(alarms::add);
    }
    return alarms;
  }

  /** For each batch after the first, the share of its entries that no batch before it had. */
  static List<Share> novelty(
      List<ColumnSummary> batches, Function<ColumnSummary, Map<String, Long>> entries) {
    Set<String> known = new HashSet<>(entries.apply(batches.get(0)).keySet());
    List<Share> shares = new ArrayList<>();
    for (ColumnSummary batch : batches.subList(1, batches.size())) {
      Map<String, Long> unknown = new HashMap<>(entries.apply(batch));
      unknown.keySet().removeAll(known);
      shares.add(new Share(ColumnSummary.total(unknown), batch.filled()));
      known.addAll(unknown.keySet());
    }
    return shares;
  }

  static String commonest(Map<String, Long> counts) {
    return new TreeMap<>(counts)
        .entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey).orElse("");
  }

  private Optional<Alarm> rise(Trait trait) {
    Share share = now.share(trait);
    // One garbled text among few is a wrong encoding, since most texts read the same in any.
    if (share.count() < (trait == Trait.GARBLED && share.value() >= 0.01 ? 1 : 2)) {
      return Optional.empty();
    }
    List<Share> earlier =
        share.withoutTiny(
            history.of(column, now).stream()
                .map(each -> each.share(trait))
                .filter(each -> each.of() > 0)
                .toList());
    double highest = highestOfLate(earlier);
    double margin = trait.margin() * (highest > 0 ? Math.max(1, 2 * (1 - highest)) : 1);
    // Even a few such as -999 spoil a sum.
    boolean spoils =
        trait == Trait.PLACEHOLDER
            && highest == 0
            && now.share(Trait.NEGATIVE).count() == share.count();
    boolean matters =
        share.value() > highest + margin
            || spoils
            || (trait == Trait.ZERO
                && share.value() > Math.max(TIMES * highest, highest + trait.margin()))
            || (trait == Trait.ZERO
                && highest == 0
                && share.value() > Trait.NULL.margin()
                && isFarFromZero())
            || (share.value() == 1 && highest < 0.9 && trait != Trait.NEGATIVE);
    boolean rose =
        matters
            || (trait.guard() == Guard.NULLS
                && highest == 0
                && share.count() >= FEWEST_FIRST
                && share.value() >= LEAST_FIRST);
    if (earlier.size() < History.FEWEST || !rose) {
      return Optional.empty();
    }
    boolean isInnocent =
        switch (trait) {
          case NULL ->
              fillsInLater(earlier)
                  || (highest >= COMMON && share.value() < 1 && !occasion.isOrdinary());
          case ZERO ->
              occasion.extent() == Extent.PART
                  || (share.value() < (highest >= COMMON ? 1 : COMMON)
                      && !(highest == 0 && isFarFromZero()));
          case NEGATIVE -> occasion.extent() == Extent.PART;
          case UPPER_CASE, LOWER_CASE -> hasUsualNewcomers();
          default -> false;
        };
    return Optional.of(
        new Alarm(
            trait.guard(),
            List.of(column),
            share.chanceOfRise(earlier, trait.credit()),
            Alarm.holdIf(matters && !isInnocent && !hasBegun(earlier)),
            "has %s in '%s', in %s of the rows. %s"
                .formatted(trait.words(), column, Alarm.percent(share.value()), atMost(highest)),
            rows -> trait.condition(rows.sql(), rows.text(column))));
  }

  /** Whether no number was ever under half the typical one, so that zero is no reading. */
  private boolean isFarFromZero() {
    return history.of(column, now).stream()
        .map(ColumnSummary::numbers)
        .allMatch(
            each ->
                each != null
                    && each.deviation() > 0
                    && each.tail(-1).get(0) > each.mean() - Math.log(2)
                    && each.mean() > Math.log(FAR_FROM_ZERO));
  }

  /** A share that has been falling is not expected back where it began. A lone peak may recur. */
  private static double highestOfLate(List<Share> shares) {
    int split = Math.max(0, shares.size() - LATELY);
    double lately = Share.highest(shares.subList(split, shares.size()));
    double before = Odds.median(shares.stream().limit(split).mapToDouble(Share::value));
    return before > lately ? lately : Share.highest(shares);
  }

  /** A change that came in the midst of the last batch, and was accepted, fills the next. */
  private static boolean hasBegun(List<Share> shares) {
    int last = shares.size() - 1;
    return shares.get(last).value() > Share.highest(shares.subList(0, last)) + BEGUN;
  }

  /** In a first delivery, a column such as the day of shipping is null only in the newest rows. */
  private boolean fillsInLater(List<Share> nulls) {
    int last = nulls.size() - 1;
    return history.isCut()
        && nulls.get(last).count() >= 3
        && nulls.get(last).value() > 2 * Share.highest(nulls.subList(0, last - 1));
  }

  /** However many rows have it, a name is one case. {@link Spellings} knows if it is an old one. */
  private boolean hasFewNewNames() {
    Set<String> names = new HashSet<>(now.values().keySet());
    history.of(column, now).forEach(each -> names.removeAll(each.values().keySet()));
    return now.isListed() && names.size() <= 2;
  }

  /**
   * Whether there are few new names, where some often come. Not so with a label such as each
   * delivery's own, which always has the same shape.
   */
  private boolean hasUsualNewcomers() {
    if (!hasFewNewNames()) {
      return false;
    }
    List<ColumnSummary> earlier = history.of(column, now);
    List<Share> novelty = novelty(earlier, ColumnSummary::values);
    return novelty.stream().filter(each -> each.count() > 0).count() * 2 >= novelty.size()
        && earlier.stream().flatMap(each -> each.shapes().keySet().stream()).distinct().count() > 1;
  }

  private Optional<Alarm> newShapes(List<ColumnSummary> texts) {
    List<ColumnSummary> all = Stream.concat(texts.stream(), Stream.of(now)).toList();
    List<Share> shares = novelty(all, ColumnSummary::shapes);
    Share share = shares.get(shares.size() - 1);
    // The first batches are bound to bring new shapes.
    List<Share> earlier = shares.subList(1, shares.size() - 1);
    if (share.count() < 3 || share.value() < Share.highest(earlier) + 0.05) {
      return Optional.empty();
    }
    Map<String, Long> known = new HashMap<>();
    texts.forEach(
        each -> each.shapes().forEach((shape, count) -> known.merge(shape, count, Long::sum)));
    Map<String, Long> unknown = new HashMap<>(now.shapes());
    unknown.keySet().removeAll(known.keySet());
    String shape = commonest(unknown);
    // Among a few names, one of another shape is only a new name.
    boolean newcomer =
        (now.isCategory() && unknown.size() <= 2 && share.value() < 0.5) || hasUsualNewcomers();
    return Optional.of(
        new Alarm(
            Guard.TEXT_SHAPE,
            List.of(column),
            share.chanceOfRise(earlier, 0.3),
            Alarm.holdIf(!newcomer),
            "has '%s' in a new shape in %s of its rows, mostly '%s'. '%s' was expected, where A and a stand for letters and 9 for digits."
                .formatted(column, Alarm.percent(share.value()), shape, commonest(known)),
            rows -> rows.shape(rows.name(column)) + " = " + rows.sql().literal(shape)));
  }

  private Optional<Alarm> length(List<ColumnSummary> texts) {
    Lengths lengths = Objects.requireNonNull(now.lengths());
    List<Lengths> earlier =
        texts.stream().map(ColumnSummary::lengths).filter(Objects::nonNull).toList();
    double usual = Odds.median(earlier.stream().mapToDouble(Lengths::mean));
    double spread =
        Odds.median(earlier.stream().mapToDouble(Lengths::deviation)) / Math.max(1, usual);
    Averages length =
        Averages.compare(meanLength(now), texts.stream().map(Values::meanLength).toList(), spread);
    long shortest = earlier.stream().mapToLong(Lengths::shortest).min().orElse(0);
    long longest = earlier.stream().mapToLong(Lengths::longest).max().orElse(0);
    boolean names = now.isCategory() && texts.get(texts.size() - 1).isCategory();
    // Ids grow longer by themselves, but a code of fixed width does not grow shorter.
    boolean cut = shortest == longest && lengths.mean() < shortest - 0.05 && !names;
    boolean named = texts.stream().allMatch(each -> each.values().size() == 1 && each.isCategory());
    boolean shorter = lengths.mean() < usual && now.distinct() >= ColumnSummary.MOST_VALUES;
    if (named
        || (!cut
            && length.forecast().beyond(length.now().value()) < Math.log(shorter ? 1.08 : 1.2))) {
      return Optional.empty();
    }
    return Optional.of(
        new Alarm(
            Guard.TEXT_SHAPE,
            List.of(column),
            length.chance(cut ? 0.005 : shorter ? 0.02 : 0.04),
            Alarm.holdIf(
                (!names || lengths.longest() < shortest || lengths.shortest() > longest)
                    && !hasFewNewNames()),
            "has texts of %s characters on average in '%s', where about %s were expected."
                .formatted(Alarm.figure(lengths.mean()), column, Alarm.figure(usual)),
            rows ->
                "length(%s) %s %s"
                    .formatted(rows.name(column), lengths.mean() < usual ? "<" : ">", usual)));
  }

  private static Averages.Of meanLength(ColumnSummary texts) {
    return new Averages.Of(
        Math.log(Math.max(0.5, Objects.requireNonNull(texts.lengths()).mean())), texts.filled());
  }

  private static String atMost(double share) {
    return share == 0
        ? "No earlier delivery had any."
        : "Earlier deliveries had at most " + Alarm.percent(share) + ".";
  }
}
