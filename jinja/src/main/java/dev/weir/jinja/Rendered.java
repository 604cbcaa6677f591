package dev.weir.jinja;

/** A template's output, and the line of the template that each part came from. */
public final class Rendered {
  private Rendered() {}

  public String text() {
    throw new UnsupportedOperationException();
  }

  /**
   * The line that wrote the character at an offset. What a macro wrote has the line of its call.
   */
  public int lineAt(int offset) {
    throw new UnsupportedOperationException();
  }
}
