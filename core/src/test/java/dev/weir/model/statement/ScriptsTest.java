package dev.weir.model.statement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weir.base.Deferred;
import dev.weir.base.WeirException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs the scripts of statements.txt, whose first lines say how they are written. */
class ScriptsTest {
  @TestFactory
  Stream<DynamicTest> scripts(@TempDir Path directory) throws IOException {
    String text;
    try (InputStream input = ScriptsTest.class.getResourceAsStream("/statements.txt")) {
      text = new String(Objects.requireNonNull(input).readAllBytes(), StandardCharsets.UTF_8);
    }
    return Stream.of(text.split("\n== ", -1))
        .skip(1)
        .map(script -> script.lines().filter(line -> !line.isBlank()).toList())
        .map(lines -> DynamicTest.dynamicTest(lines.get(0), () -> run(lines, directory)));
  }

  private static void run(List<String> lines, Path parent) throws IOException {
    Path directory = Files.createTempDirectory(parent, "lake");
    Scripts scripts = new Scripts(directory);
    try {
      for (String line : lines.subList(1, lines.size())) {
        if (line.equals("publish")) {
          if (!scripts.statements.wrote().isEmpty()) {
            scripts.bench.publish();
          }
          scripts.statements.deferred().forEach(Deferred::publish);
          scripts.close();
          scripts = new Scripts(directory);
        } else {
          check(scripts, line);
        }
      }
    } finally {
      scripts.close();
    }
  }

  private static void check(Scripts scripts, String line) {
    String[] rows = line.split(" =>", 2);
    String[] error = line.split(" !! ", 2);
    if (line.startsWith("warned ")) {
      assertThat(scripts.warnings)
          .filteredOn(text -> text.startsWith(line.substring(7)))
          .as(line)
          .hasSize(1);
    } else if (error.length == 2) {
      assertThat(catchThrowableOfType(WeirException.class, () -> scripts.run(error[0])))
          .as(line)
          .hasMessageFindingMatch("(?i)" + Pattern.quote(error[1]));
    } else if (rows.length == 2) {
      assertThat(String.join(", ", scripts.run(rows[0]))).as(line).isEqualTo(rows[1].strip());
    } else {
      scripts.run(line);
    }
  }
}
