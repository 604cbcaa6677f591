package dev.weir.engine;

import dev.weir.lake.LakeTable;
import dev.weir.lake.LakeView;
import java.util.function.Function;

/** What one engine asks of the other. Thread-safe. */
public interface Handover {
  /** What a view depends on, as its own engine tells. */
  QueryFacts analyse(LakeView view);

  /**
   * The present rows of a view, which its own engine computes and keeps until what it reads has
   * changed. Another engine would give its SQL another meaning.
   */
  LakeTable rows(LakeView view);

  /** Does some work in a new session of the embedded engine. */
  <T> T embedded(Function<Session, T> work);
}
