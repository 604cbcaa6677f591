package dev.weir.jinja.value;

/** A line of a template file, counted from 1. */
public record Position(String file, int line) {
  /** The position of what no template did, such as a call made by the host. */
  public static final Position UNKNOWN = new Position("", 0);

  @Override
  public String toString() {
    return file + ":" + line;
  }
}
