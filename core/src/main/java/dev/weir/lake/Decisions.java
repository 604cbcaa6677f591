package dev.weir.lake;

import dev.weir.base.Decision;
import java.util.List;

/** What people have answered to held deliveries. */
public final class Decisions {
  /** Stores some decisions, all or none. */
  public void add(List<Decision> decisions) { throw new UnsupportedOperationException(); }

  /** The decisions about one load, oldest first. */
  public List<Decision> list(String node) { throw new UnsupportedOperationException(); }
}
