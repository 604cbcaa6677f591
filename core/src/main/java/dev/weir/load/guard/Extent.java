package dev.weir.load.guard;

import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;

/** How much of the usual variety a batch can be expected to have. */
enum Extent {
  WHOLE,
  /** It covers less time than usual. */
  SHORT,
  /** It may be a correction, one of several for its period, or a quiet day of a new kind. */
  PART;

  static Extent of(Batch batch, History history, Optional<Timeline> timeline) {
    double usual = Odds.median(history.batches().stream().mapToDouble(Batch::rows));
    if (timeline.isEmpty()) {
      return batch.rows() < usual * 0.4 ? PART : WHOLE;
    }
    Timeline time = timeline.get();
    NavigableMap<Long, Long> fresh = time.place(batch).fresh();
    if (fresh.isEmpty() || Timeline.total(fresh) * 2 < batch.rows()) {
      return PART;
    }
    boolean unfamiliar = time.rhythm().least(fresh.firstKey(), fresh.lastKey()) < Rhythm.DUE;
    if (unfamiliar && batch.rows() < usual * 0.6) {
      return PART;
    }
    return Timeline.span(fresh) < time.usualSpan() * 0.7 ? SHORT : WHOLE;
  }

  /** The history without its corrections and quiet days, unless the batch may be one of those. */
  History peers(Batch batch, History history, Optional<Timeline> timeline) {
    double usual = Odds.median(history.batches().stream().mapToDouble(Batch::rows));
    List<Batch> peers =
        timeline
            .map(
                time ->
                    time.stretches().stream()
                        .filter(
                            each -> Timeline.total(each.fresh()) * 2 >= Timeline.total(each.all()))
                        .map(Timeline.Stretch::batch))
            .orElseGet(() -> history.batches().stream())
            .filter(each -> each.rows() * 2.0 >= Math.min(usual, (double) batch.rows()))
            .toList();
    return this == PART || peers.size() < History.FEWEST
        ? history
        : new History(history.timeColumn(), peers);
  }
}
