package dev.weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A real shell, for steps of a case and for splitting command lines as a user's shell would. */
public final class Shell {
  private Shell() {}

  /** The standard output of a script, which must succeed. */
  public static String run(String script, Path folder, Map<String, String> variables)
      throws IOException, InterruptedException {
    Path errors = Files.createTempFile("weir-shell", ".txt");
    try {
      ProcessBuilder builder =
          new ProcessBuilder("bash", "-es")
              .directory(folder.toFile())
              .redirectError(errors.toFile());
      builder.environment().putAll(variables);
      Process process = builder.start();
      // Through a pipe, since Java would encode an argument by the machine's locale.
      try (OutputStream input = process.getOutputStream()) {
        input.write(("{ " + script + "\n} </dev/null\n").getBytes(UTF_8));
      }
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.waitFor())
          .as("exit code of: %s%n%s%s", script, output, Files.readString(errors))
          .isZero();
      return output;
    } finally {
      Files.delete(errors);
    }
  }

  /** The words of a command line. Quotes are removed, and no file names are matched. */
  public static List<String> words(String line) throws IOException, InterruptedException {
    String script = "set -f +B -- " + line + "\nfor word; do printf '%s\\0' \"$word\"; done";
    List<String> pieces = List.of(run(script, Path.of("."), Map.of()).split("\0", -1));
    return pieces.subList(0, pieces.size() - 1);
  }
}
