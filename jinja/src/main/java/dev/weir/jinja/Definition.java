package dev.weir.jinja;

import dev.weir.jinja.value.Position;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A top-level block of a file of definitions: a macro, or a block of the host's such as <code>
 * {% test name(model) %}</code> or <code>{% materialization name, adapter='x' %}</code>. It is
 * immutable and may be shared between threads.
 */
public final class Definition {
  private Definition() {}

  /**
   * Finds the blocks with the given tags, in order, and ignores everything between them. A header
   * is a name, then parameters in brackets if any, then options if any. Bodies are not parsed until
   * {@link #body} or a call needs them, so they may hold any text, such as Markdown.
   */
  public static List<Definition> scan(String source, String file, Set<String> tags) {
    throw new UnsupportedOperationException();
  }

  /** The word that opens the block, such as {@code macro}. */
  public String tag() {
    throw new UnsupportedOperationException();
  }

  public String name() {
    throw new UnsupportedOperationException();
  }

  /** Where the opening tag stands. */
  public Position position() {
    throw new UnsupportedOperationException();
  }

  public List<String> parameters() {
    throw new UnsupportedOperationException();
  }

  /** The header's {@code , key=literal} options in order; a bare {@code , key} is true. */
  public Map<String, Object> options() {
    throw new UnsupportedOperationException();
  }

  /** The whole block, with its tags. */
  public String source() {
    throw new UnsupportedOperationException();
  }

  /** The text between the tags, after their whitespace control. */
  public String bodySource() {
    throw new UnsupportedOperationException();
  }

  /** The body, parsed once, with the lines of the file. Throws if it has a syntax error. */
  public Template body() {
    throw new UnsupportedOperationException();
  }
}
