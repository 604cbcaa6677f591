package dev.weir.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.weir.base.Event;
import dev.weir.base.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs diagnostics.txt, which says how it is written. */
class DiagnosticsTest {
  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> diagnostics() throws IOException {
    String text = String.join("\n", Fixtures.lines("diagnostics.txt")).strip();
    return Arrays.stream(text.split("\n\n"))
        .map(
            block -> dynamicTest(block.substring(block.lastIndexOf('\n') + 1), () -> check(block)));
  }

  private void check(String block) throws IOException {
    Sandbox project = new Sandbox(Files.createTempDirectory(folder, "project"));
    List<String> lines = block.lines().toList();
    for (String line : lines.subList(0, lines.size() - 1)) {
      String[] parts = line.split(": ", 2);
      project.file(parts[0], parts[1].replace("\\n", "\n"));
    }
    Problem problem = project.problem();
    List<String> said = new ArrayList<>();
    if (problem != null) {
      said.add(problem.code() + " " + problem.text());
    }
    for (Event event : project.events()) {
      said.add("WARNING " + ((Event.Warning) event).problem().text());
    }
    String[] expected = lines.get(lines.size() - 1).substring("=> ".length()).split(" \\.\\.\\. ");
    assertThat(said.isEmpty() ? "NOTHING" : String.join("\n", said))
        .as(block)
        .startsWith(expected[0])
        .contains(expected);
  }
}
