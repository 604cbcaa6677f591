package dev.weir.jinja;

import dev.weir.jinja.value.Position;
import java.util.Optional;

/** A parsed template. It is immutable and may be shared between threads. */
public final class Template {
  private Template() {}

  /** Parses a whole file, or throws a {@code TemplateException}. */
  public static Template parse(String source, String file) {
    throw new UnsupportedOperationException();
  }

  /** Parses text that starts at the given line of its file, such as a YAML value. */
  public static Template parse(String source, Position start) {
    throw new UnsupportedOperationException();
  }

  /** Parses a lone expression such as {@code ref('x')}, for {@link Renderer#evaluate}. */
  public static Template parseExpression(String source, Position start) {
    throw new UnsupportedOperationException();
  }

  /** Whether the text has any Jinja delimiter in it. */
  public static boolean hasMarkup(String text) {
    throw new UnsupportedOperationException();
  }

  /** The value of a Python literal, as {@code ast.literal_eval} gives; empty for any other text. */
  public static Optional<Object> literal(String text) {
    throw new UnsupportedOperationException();
  }
}
