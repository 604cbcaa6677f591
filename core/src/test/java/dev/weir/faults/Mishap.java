package dev.weir.faults;

/** What happens at one step that changes a file. */
enum Mishap {
  NONE,
  /** The step fails, and those after it work. */
  ERROR,
  /** The step fails, and so does each later one that needs room. */
  FULL_DISK,
  /** The step takes effect, and reports that it failed. */
  LOST_REPLY,
  /** The process gets SIGKILL. */
  KILL,
  /** The step waits, while something else happens. */
  PAUSE
}
