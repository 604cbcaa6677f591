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
  public static final Callable RETURN =
      arguments -> {
        throw new Return(Executor.returned(arguments));
      };

  private final Run run;

  public Renderer(Environment environment) {
    this.run = new Run(environment);
  }

  public Rendered render(Template template, Globals globals) {
    Output.Mapped output = new Output.Mapped(run.environment().limits());
    execute(template, globals, output);
    return output.rendered(template.start().line());
  }

  /** The value itself if the template outputs just one; otherwise the rendered text. */
  public Object evaluate(Template template, Globals globals) {
    Output.Native output = new Output.Native(run.environment().limits());
    execute(template, globals, output);
    return output.result();
  }

  private void execute(Template template, Globals globals, Output output) {
    new Executor(new Evaluator(run, globals, template.start().file()), output)
        .block(template.body().statements(), new Scope(null));
  }

  /**
   * A definition as a function for templates or the host to call. Besides its parameters it sees
   * only the globals, so even its neighbours in the file, and itself, are found through them.
   */
  public Callable macro(Definition definition, Globals globals) {
    return new Macro(
        definition.asMacro(), new Evaluator(run, globals, definition.position().file()), null);
  }

  /** The macros now running, innermost first. */
  public List<MacroCall> macroStack() {
    return run.macroStack();
  }
}
