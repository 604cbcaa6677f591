package dev.weir.base;

/** What a step of a run works on. */
public enum NodeKind {
  LOAD,
  SEED,
  SNAPSHOT,
  MODEL,
  TEST,
  UNIT_TEST,
  HOOK
}
