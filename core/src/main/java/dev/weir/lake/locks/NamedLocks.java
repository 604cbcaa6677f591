package dev.weir.lake.locks;

import java.util.List;

/**
 * One holder's locks. Each excludes every other holder of the lake, in this process or another, and
 * is free again when its holder is closed or its process dies. Thread-safe.
 */
public interface NamedLocks extends Hold {
  /** Takes all of the locks, or none if any is taken. */
  boolean tryLock(List<String> names);

  /** Frees a lock, if it was taken through this object. */
  void unlock(String name);

  /**
   * Whether the locks that were taken still hold. Those on a server end with the connection to it,
   * and a holder that has lost them is good only for closing.
   */
  boolean isIntact();

  /** Frees every lock that was taken through this object. */
  @Override
  void close();
}
