package dev.weir.load.guard;

import java.util.Optional;

/**
 * What a batch is as a whole, which tells how far its columns may differ innocently.
 *
 * @param isNovel see {@link Timeline#isNovel}
 * @param size its rows, as a multiple of those of its peers
 */
record Occasion(Extent extent, boolean isNovel, double size) {
  static Occasion of(Batch batch, Extent extent, History peers, Optional<Timeline> timeline) {
    boolean isNovel = timeline.filter(time -> time.isNovel(batch)).isPresent();
    double usual = Odds.median(peers.batches().stream().mapToDouble(Batch::rows));
    return new Occasion(extent, isNovel, batch.rows() / Math.max(1, usual));
  }

  /** Whether its rows should be of the usual kinds, in the usual mix. */
  boolean isOrdinary() {
    return extent != Extent.PART && !isNovel;
  }
}
