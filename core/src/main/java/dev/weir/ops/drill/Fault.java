package dev.weir.ops.drill;

/** The everyday accidents that a drill acts out. */
public enum Fault {
  /** A delivery is still on its way when the next one comes. */
  LATE,
  /** Some records are written twice. */
  DOUBLED,
  /** A column changes its name. */
  RENAMED,
  /** A few values come in another unit. */
  RESCALED,
  /** The rows of one category are left out. */
  MISSING,
  /** A number turns into text. */
  RETYPED
}
