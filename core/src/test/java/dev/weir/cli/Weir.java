package dev.weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.base.Cancellation;
import dev.weir.cli.view.Sink;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Runs the command line inside the test's JVM, in one folder and with only the given variables. */
public record Weir(Path folder, Map<String, String> environment, Clock clock) {
  public Weir(Path folder, Map<String, String> environment) {
    this(folder, environment, Clock.systemUTC());
  }

  /** What a command left behind. */
  public record Result(int code, String output, String errors) {
    public String everything() {
      return output + errors;
    }
  }

  public static Weir in(Path folder) {
    return new Weir(folder, Map.of());
  }

  public Weir at(Clock other) {
    return new Weir(folder, environment, other);
  }

  public Result run(String... arguments) {
    return run(List.of(arguments));
  }

  public Result run(List<String> arguments) {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int code = run(arguments, Sink.plain(output), Sink.plain(errors), new Cancellation());
    return new Result(code, output.toString(UTF_8), errors.toString(UTF_8));
  }

  /** Runs a command for a person who types some input, and answers each question in one way. */
  public Result converse(String input, Predicate<String> answer, String... arguments) {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int code =
        run(
            List.of(arguments),
            input,
            answer,
            Sink.plain(output),
            Sink.plain(errors),
            new Cancellation());
    return new Result(code, output.toString(UTF_8), errors.toString(UTF_8));
  }

  public int run(List<String> arguments, Sink output, Sink errors, Cancellation cancellation) {
    return run(arguments, "", question -> false, output, errors, cancellation);
  }

  private int run(
      List<String> arguments,
      String input,
      Predicate<String> answer,
      Sink output,
      Sink errors,
      Cancellation cancellation) {
    return Cli.run(
            new Invocation(
                arguments,
                folder,
                environment,
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                output,
                errors,
                cancellation,
                clock,
                "tester",
                answer))
        .number();
  }
}
