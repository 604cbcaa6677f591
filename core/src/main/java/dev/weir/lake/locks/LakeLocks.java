package dev.weir.lake.locks;

import dev.weir.lake.LakeSettings;
import dev.weir.lake.disk.LockFile;

/** The locks of a lake that need not be open, so that holding one keeps no upkeep waiting. */
public final class LakeLocks {
  private LakeLocks() {}

  /** A new holder, with a connection of its own if the locks are on a server. */
  public static NamedLocks open(LakeSettings settings) {
    return LockFile.open(settings.lockFile());
  }

  /** Whether anyone has a lock now. This creates nothing. */
  public static boolean isHeld(LakeSettings settings, String name) {
    return LockFile.isHeld(settings.lockFile(), name);
  }
}
