package dev.weir.project.manifest;

/** Which nodes may {@code ref()} a model. */
public enum Access {
  /** Those of its group. */
  PRIVATE,
  /** Those of its package, and of any other unless its package restricts access. */
  PROTECTED,
  PUBLIC
}
