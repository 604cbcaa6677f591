package dev.weir.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cli.Weir;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/**
 * Lays a project out from a resource, in which {@code >>> file PATH} is followed by a file's
 * content and {@code >>> weir WORDS => CODE} runs a command.
 */
public final class Stages {
  private Stages() {}

  public static void play(String name, Weir weir) throws IOException {
    try (InputStream resource = Stages.class.getResourceAsStream("/projects/" + name + ".txt")) {
      String script = new String(resource.readAllBytes(), StandardCharsets.UTF_8);
      for (String step : script.substring(">>> ".length()).split("(?m)^>>> ", -1)) {
        String[] parts = step.split("\n", 2);
        List<String> words = List.of(parts[0].split(" ", -1));
        if (words.get(0).equals("file")) {
          write(weir.folder(), words.get(1), parts[1]);
        } else {
          Weir.Result result = weir.run(words.subList(1, words.size() - 2));
          assertThat(result.code())
              .as(result.everything())
              .isEqualTo(Integer.parseInt(words.get(words.size() - 1)));
        }
      }
    }
  }

  /** The file appears whole. */
  public static void write(Path project, String name, String content) throws IOException {
    Path file = project.resolve(name);
    Files.createDirectories(file.getParent());
    Path draft = Files.writeString(Files.createTempFile(project, ".draft", ""), content);
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }
}
