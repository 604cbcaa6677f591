package dev.weir.load.guard;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The hours that a history has gone through. A batch may have rows far outside them, and the time
 * in between is then no gap of the source's: taken for one, it would excuse all later gaps.
 *
 * @param last is included
 */
record Era(long first, long last) {
  /** So many usual steps ahead of all others, a batch is not just out of turn. */
  private static final int LEAP = 6;

  /** Old rows are scattered if their hours have under this part of the rows of the new ones. */
  private static final double THIN = 0.25;

  /**
   * @param dated oldest first, and at least {@link History#FEWEST}
   * @param next is to be judged, and may be the first to go on from before a wrong time
   */
  static Era of(List<Batch> dated, Batch next) {
    long first = first(dated);
    long last = last(dated, first);
    if (next.isDated()) {
      last = Math.min(last, last(Stream.concat(dated.stream(), Stream.of(next)).toList(), first));
    }
    return new Era(first, last);
  }

  /** Corrections reach back before the first batch. So does a history that came newest first. */
  private static long first(List<Batch> dated) {
    List<Long> steps = new ArrayList<>();
    long latest = end(dated.get(0));
    for (Batch batch : dated) {
      if (end(batch) > latest) {
        steps.add(end(batch) - latest);
        latest = end(batch);
      }
    }
    if (steps.size() < History.FEWEST - 1) {
      return dated.stream().mapToLong(Era::start).min().orElseThrow();
    }
    long step = (long) Odds.median(steps.stream().mapToDouble(Long::doubleValue));
    // Once older batches have been dropped, the first may itself be a correction.
    long second = ownStart(dated.get(1), step);
    return dated.size() == History.MOST && second - end(dated.get(0)) > step
        ? second
        : ownStart(dated.get(0), step);
  }

  /** Where a batch begins, without the scattered old rows that came with its new ones. */
  private static long ownStart(Batch batch, long step) {
    long recent = end(batch) - step + 1;
    long before = recent - start(batch);
    double older = (double) Timeline.total(batch.hours().headMap(recent)) / Math.max(1, before);
    double newer = (double) Timeline.total(batch.hours().tailMap(recent)) / step;
    return before > 2 * step && older < newer * THIN ? recent : start(batch);
  }

  /** Rows with a wrong year were approved, and the batches after them went on as before. */
  private static long last(List<Batch> dated, long first) {
    List<Integer> byEnd =
        IntStream.range(0, dated.size())
            .boxed()
            .sorted(Comparator.comparingLong((Integer index) -> end(dated.get(index))).reversed())
            .toList();
    long farthest = end(dated.get(byEnd.get(0)));
    long next = end(dated.get(byEnd.get(1)));
    long ends = dated.stream().map(Era::end).distinct().count();
    boolean leaps =
        byEnd.get(1) > byEnd.get(0) && (farthest - next) * (ends - 2) > LEAP * (next - first);
    return leaps ? next : farthest;
  }

  private static long start(Batch batch) {
    return batch.hours().firstKey();
  }

  private static long end(Batch batch) {
    return batch.hours().lastKey();
  }
}
