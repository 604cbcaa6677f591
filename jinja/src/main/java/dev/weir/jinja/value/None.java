package dev.weir.jinja.value;

/** Python's {@code None}. Java's null is never a template value. */
public enum None {
  NONE
}
