package dev.weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the tutorial's commands, and looks for each line that it shows in what they print. */
class TutorialTest {
  private static final Pattern BLOCK = Pattern.compile("```(sh|text)\n(.*?)```", Pattern.DOTALL);

  @Test
  void itsCommandsPrintWhatItShows(@TempDir Path folder) throws IOException, InterruptedException {
    Matcher blocks = BLOCK.matcher(Files.readString(Path.of("../docs/tutorial.md")));
    String printed = "";
    int shown = 0;
    while (blocks.find()) {
      String body = blocks.group(2);
      if (blocks.group(1).equals("text")) {
        assertThat(squeezed(printed)).contains(body.lines().map(TutorialTest::squeezed).toList());
        shown++;
      } else if (body.startsWith("weir ")) {
        Weir.Result result = Weir.in(folder).run(Shell.words(body.substring("weir ".length())));
        assertThat(result.code())
            .as(result.everything())
            .isEqualTo(body.contains("exits with 1") ? 1 : 0);
        printed = result.output();
      } else {
        Shell.run(body, folder, Map.of());
      }
    }
    assertThat(shown).isGreaterThan(5);
  }

  private static String squeezed(String text) {
    return text.replaceAll("\\s+", " ").strip();
  }
}
