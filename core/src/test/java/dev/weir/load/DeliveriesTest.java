package dev.weir.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.weir.base.WeirException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the entries of loads/deliveries.txt: files as people save them, and what they give. */
class DeliveriesTest {
  @TestFactory
  Stream<DynamicTest> entries() throws IOException {
    String text;
    try (InputStream input = getClass().getResourceAsStream("/loads/deliveries.txt")) {
      text = new String(input.readAllBytes(), UTF_8);
    }
    Harbour harbour = new Harbour();
    return Arrays.stream(text.split("\n\n"))
        .skip(1)
        .map(entry -> entry.lines().toList())
        .map(lines -> dynamicTest(lines.get(0), () -> check(harbour.dock(), lines)))
        .onClose(harbour::close);
  }

  private static void check(Dock dock, List<String> lines) {
    String title = lines.get(0);
    String settings = String.join("", values(lines, "with"));
    List<String> files = values(lines, "file");
    String result = "";
    for (int index = 0; index < files.size(); index++) {
      assertThat(result).as(title).doesNotContain("HELD", "ERROR");
      try {
        result = dock.deliver(index + ".csv", files.get(index).translateEscapes()).result(settings);
      } catch (WeirException failure) {
        result = "ERROR " + failure.problem().text();
      }
    }
    List<String> held = values(lines, "held");
    List<String> error = values(lines, "error");
    if (!held.isEmpty()) {
      assertThat(result).as(title).startsWith("HELD").contains(held.get(0).split(" … "));
    } else if (!error.isEmpty()) {
      assertThat(result).as(title).startsWith("ERROR").contains(error.get(0).split(" … "));
    } else {
      assertThat(result).as(title).doesNotContain("HELD", "ERROR");
    }
    for (String rows : values(lines, "rows")) {
      assertThat(result).as(title).isEqualTo(rows);
    }
    for (String types : values(lines, "types")) {
      assertThat(dock.columns()).as(title).isEqualTo(types);
    }
  }

  private static List<String> values(List<String> lines, String word) {
    return lines.stream()
        .skip(1)
        .filter(line -> line.equals(word) || line.startsWith(word + " "))
        .map(line -> line.substring(Math.min(line.length(), word.length() + 1)))
        .toList();
  }
}
