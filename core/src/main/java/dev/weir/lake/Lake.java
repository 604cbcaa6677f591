package dev.weir.lake;

import dev.weir.base.Cancellation;
import dev.weir.base.RelationName;
import dev.weir.base.RunRecord;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** An open lake. It is thread-safe, and many may be open on the same files. */
public final class Lake implements AutoCloseable {
  /** Opens a lake, making it if it is absent and bringing its stored format up to date. */
  public static Lake openForWriting(LakeSettings settings) { throw new UnsupportedOperationException(); }

  /** Opens a lake and creates nothing: an absent lake is an empty one. No build blocks it. */
  public static Lake openForReading(LakeSettings settings) { throw new UnsupportedOperationException(); }

  /** What readers see now. */
  public LakeVersion current() { throw new UnsupportedOperationException(); }

  /** Begins a run's work on the current version. Take the run's locks first. */
  public Stage stage(String runId) { throw new UnsupportedOperationException(); }

  /**
   * Takes all the relations that a run will write, waiting while another run has any of them.
   *
   * @param waiting told once about each run that this one waits for
   */
  public Locks lock(String runId, String user, Set<RelationName> relations, Cancellation cancellation, Consumer<LockHolder> waiting) { throw new UnsupportedOperationException(); }

  /**
   * Makes staged changes visible, all at once and durably.
   *
   * @param relations what to publish; names that the stage has not changed are passed over
   * @param read what the work was computed from; it must be where the stage saw it
   * @param outcome the run's final record, stored with its commit in the same transaction; unless
   *     the result is {@link PublishResult.Committed} it is not stored
   */
  public PublishResult publish(Stage stage, Set<RelationName> relations, Set<RelationName> read, RunRecord outcome) { throw new UnsupportedOperationException(); }

  /** The lake as a run left it: its saved stage if it has one, else the lake as of its commit. */
  public Relations staged(String runId) { throw new UnsupportedOperationException(); }

  /** The newest saved stage that holds unpublished work on a relation. */
  public Optional<SavedStage> lastSaved(RelationName name) { throw new UnsupportedOperationException(); }

  public RunHistory history() { throw new UnsupportedOperationException(); }

  public Decisions decisions() { throw new UnsupportedOperationException(); }

  public PassedChecks passedChecks() { throw new UnsupportedOperationException(); }

  @Override public void close() { throw new UnsupportedOperationException(); }
}
