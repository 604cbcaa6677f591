package dev.weir.load.source;

import dev.weir.base.Finding.Severity;
import java.util.List;

/** What a batch means besides its rows. Queries must hold until the load ends. */
public sealed interface Effect {
  /**
   * The source starts over: this batch and those after it are all that it holds. Unless the load
   * upserts, they take the place of the stored rows. If they are what they were the last time,
   * nothing is written.
   */
  record Whole() implements Effect {}

  /** A digest of the rows that the source already has, which spares the load a pass over them. */
  record Fingerprint(String digest) implements Effect {}

  /** Unless the load upserts, the stored rows that meet a condition give way to the batch. */
  record Supersede(String condition) implements Effect {}

  /**
   * Every key that the source still holds, so the other stored keys are deleted.
   *
   * @param key for each column of the load's key, in order, an expression over the rows
   */
  record KeepOnly(String rows, List<String> key) implements Effect {}

  /**
   * Changes the feed's {@link FeedContext#memory}, even if the batch is rejected.
   *
   * @param added rows to add, always with the same columns
   * @param forgotten a condition for the rows that are removed first
   */
  record Remember(String added, String forgotten) implements Effect {}

  /**
   * A source's own finding, such as offsets lost to retention. One that holds the run can be
   * approved, which loads the batch, or rejected, which passes it over.
   *
   * @param check the kind of finding, such as {@code offsets_lost}
   * @param hint the ways on
   */
  record Notice(String check, Severity severity, String message, String hint) implements Effect {}
}
