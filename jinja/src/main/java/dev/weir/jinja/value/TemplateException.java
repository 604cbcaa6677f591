package dev.weir.jinja.value;

import java.util.List;

/**
 * A fault in a template. Host functions throw it with a message alone; the interpreter adds the
 * position and the macro stack. Any other exception that a host throws arrives as the cause of one
 * of kind {@link Kind#HOST}.
 */
public final class TemplateException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What went wrong. */
  public enum Kind {
    SYNTAX,
    /** An undefined name, attribute or item was used for more than printing or testing. */
    UNDEFINED,
    /** An operation does not fit its values, as with Python's TypeError or ValueError. */
    VALUE,
    /** A bound on depth, steps or size was passed. */
    LIMIT,
    /** A host function threw the exception that is the cause. */
    HOST
  }

  private final Kind kind;
  private transient Position position = Position.UNKNOWN;
  private transient List<MacroCall> macroStack = List.of();

  /** A fault of kind {@link Kind#VALUE}. */
  public TemplateException(String message) {
    this(Kind.VALUE, message);
  }

  public TemplateException(Kind kind, String message) {
    super(message);
    this.kind = kind;
  }

  /** Carries an exception of the host out of a template. */
  public TemplateException(RuntimeException cause) {
    super(cause.getMessage(), cause);
    this.kind = Kind.HOST;
  }

  public Kind kind() {
    return kind;
  }

  /** The message, without position or stack. */
  public String reason() {
    return String.valueOf(getMessage());
  }

  /** The innermost place: inside the macro, if one was running. */
  public Position position() {
    return position;
  }

  /** The running macros, innermost first. The last one was called by the rendered template. */
  public List<MacroCall> macroStack() {
    return macroStack;
  }

  /** Records where the fault arose, unless a place nearer to it is already known. */
  public TemplateException at(Position place, List<MacroCall> stack) {
    if (position.equals(Position.UNKNOWN)) {
      position = place;
      macroStack = List.copyOf(stack);
    }
    return this;
  }
}
