package dev.weir.load.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class LineCounterTest {
  private static final Pattern IRREGULAR = Pattern.compile("\r[^\n]|\" +\"");

  @Property(seed = "5", tries = 2000)
  void agreesWithTheDefinitionsWhereverTheBytesAreCut(
      @ForAll("pieces") List<String> pieces, @ForAll @IntRange(min = 1, max = 60) int step)
      throws IOException {
    String text = String.join("", pieces);
    byte[] bytes = text.getBytes(UTF_8);
    try (LineCounter counter = new LineCounter(OutputStream.nullOutputStream())) {
      for (int start = 0; start < bytes.length; start += step) {
        counter.write(bytes, start, Math.min(step, bytes.length - start));
      }
      String body = text.replaceAll("[\r\n]+\\z", "");
      assertThat(counter.lines()).isEqualTo(body.isEmpty() ? 0 : body.split("\n", -1).length);
      assertThat(counter.isRegular()).isEqualTo(!IRREGULAR.matcher(text).find());
    }
  }

  @Provide
  Arbitrary<List<String>> pieces() {
    return Arbitraries.of(
            "\"", "\"", " ", " ", "\n", "\r\n", "\r", "\t", "é", "x", "abc", "1234567")
        .list()
        .ofMaxSize(14);
  }
}
