package dev.weir.server.state;

import dev.weir.lake.Lake;
import dev.weir.lake.LakeVersion;
import dev.weir.lake.erasure.Erasures;

/**
 * An open lake, lent for the length of one request. Nothing that it gives may be kept longer.
 *
 * @param runs differs once a run has begun, and within a second of when one expires
 */
public record Reading(Lake lake, Stamp stamp, String runs, Memo<Stamp, LakeVersion> versions) {
  /** Equal until a commit or an erasure changes the lake. */
  public record Stamp(long commit, int erasures) {}

  static Reading of(Lake lake, Memo<Stamp, LakeVersion> versions, Memo<String, Long> counts) {
    Stamp stamp =
        new Stamp(lake.refs().head(lake.line()), lake.erasures().list(Erasures.State.DONE).size());
    String newest = lake.history().newestId().orElse("");
    return new Reading(
        lake, stamp, newest + " " + counts.get(newest, lake.history()::count), versions);
  }

  /** What is published. Another program's write shows within a second. */
  public LakeVersion version() {
    return versions.get(stamp, lake::current);
  }
}
