package dev.weir.engine;

/** Whether work that cannot change a result is left out. Without, there is a result to compare. */
public enum Shortcuts {
  TAKEN,
  OFF
}
