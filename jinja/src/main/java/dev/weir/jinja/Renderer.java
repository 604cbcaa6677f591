package dev.weir.jinja;

import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.MacroCall;
import java.util.List;

/**
 * Runs templates and macros on one thread, against one budget. It is cheap: make one for each job.
 * Host functions may call back into it. Every fault is a {@code TemplateException}.
 */
public final class Renderer {
  /** A function that ends the nearest macro call at once, and gives its argument as the value. */
  public static final Callable RETURN = arguments -> arguments;

  public Renderer(Environment environment) {}

  public Rendered render(Template template, Globals globals) {
    throw new UnsupportedOperationException();
  }

  /** The value itself if the template outputs just one; otherwise the rendered text. */
  public Object evaluate(Template template, Globals globals) {
    throw new UnsupportedOperationException();
  }

  /**
   * A definition as a function for templates or the host to call. Besides its parameters it sees
   * only the globals, so even its neighbours in the file, and itself, are found through them.
   */
  public Callable macro(Definition definition, Globals globals) {
    throw new UnsupportedOperationException();
  }

  /** The macros now running, innermost first. */
  public List<MacroCall> macroStack() {
    throw new UnsupportedOperationException();
  }
}
