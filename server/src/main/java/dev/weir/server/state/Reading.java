package dev.weir.server.state;

import dev.weir.lake.Lake;
import dev.weir.lake.LakeVersion;

/** An open lake, lent for the length of one request. Nothing that it gives may be kept longer. */
public final class Reading {
  private final Lake lake;
  private final Memo<Long, LakeVersion> versions;
  private final long head;
  private final int erasures;

  /** Equal until a commit or an erasure changes the lake. */
  public record Stamp(long commit, int erasures) {}

  Reading(Lake lake, Memo<Long, LakeVersion> versions) {
    this.lake = lake;
    this.versions = versions;
    this.head = lake.refs().head(lake.line());
    this.erasures = lake.erasures().list().size();
  }

  public Lake lake() {
    return lake;
  }

  /** What is published. Another program's write shows within a second. */
  public LakeVersion version() {
    return versions.get(head, lake::current);
  }

  public Stamp stamp() {
    return new Stamp(head, erasures);
  }
}
