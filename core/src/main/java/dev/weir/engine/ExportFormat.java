package dev.weir.engine;

/** The forms in which a result leaves Weir. */
public enum ExportFormat {
  /** With a header row. Null is an empty field, and an empty text is two quotes. */
  CSV,
  /** One array, with an object for each row. */
  JSON,
  PARQUET,
  /** An Arrow IPC stream. */
  ARROW
}
