package dev.weir.project.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.base.Location;
import dev.weir.base.WeirException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class YamlTest {
  @Test
  void singleValuesMeanWhatYamlOnePointOneSaysAndKeepTheirText() {
    Yaml list =
        parse("[on, 'on', 010, 09, 0x1F, -1_000, 1:30, 1.5, 1e3, .inf, ~, !!str 1, 2024-01-31]");

    assertThat(list.plain())
        .isEqualTo(
            Arrays.asList(
                true,
                "on",
                8L,
                "09",
                31L,
                -1000L,
                90L,
                1.5,
                "1e3",
                1.0 / 0,
                null,
                "1",
                "2024-01-31"));
    assertThat(list.items().get(2).text()).isEqualTo("010");
  }

  @Test
  void ownKeysBeatMergedOnesAndEarlierMergesBeatLater() {
    Yaml document = parse("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b]}");

    assertThat(document.get("c").plain()).isEqualTo(Map.of("x", 3L, "y", 1L, "z", 2L));
  }

  @Test
  void filesFromWindowsKeepTheirLines(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("a.yml"), "\uFEFFa: 1\r\nb:\r\n  - x\r\n");

    assertThat(Yaml.read(file, "a.yml").get("b").items().get(0).location())
        .isEqualTo(new Location("a.yml", 3));
    Files.write(file, new byte[] {'a', (byte) 0xE9});
    assertThatThrownBy(() -> Yaml.read(file, "a.yml")).hasMessageContaining("not UTF-8");
  }

  @Test
  void faultsNameTheirLine() {
    assertThatThrownBy(() -> parse("a: 1\nb: [")).hasMessageStartingWith("a.yml:2");
    assertThatThrownBy(() -> parse("a: 1\n---\nb: 2")).hasMessageContaining("second document");
    assertThatThrownBy(() -> parse("a: &x [*x]")).hasMessageContaining("no anchor 'x'");
    assertThatThrownBy(() -> parse("a: {{ b }}")).hasMessageContaining("in quotes");
    assertThatThrownBy(() -> parse("a: !x 0")).hasMessageContaining("in quotes");
    assertThatThrownBy(() -> parse("a: 1\na: 2").allowOnly(List.of("a")))
        .hasMessageStartingWith("a.yml:2: The key 'a' is here twice");
    assertThatThrownBy(() -> parse("\na: [1]").get("a").flag())
        .hasMessage("a.yml:2: 'a' must be true or false, but it is a list.");
  }

  @Test
  void manyAliasesAreFineButBoundlessOnesAreRefused() {
    assertThat(parse("[&a {x: 1}" + ", *a".repeat(5000) + "]").items()).hasSize(5001);

    StringBuilder doubling = new StringBuilder("- &a0 [x]\n");
    for (int level = 0; level < 40; level++) {
      doubling.append("- &a%d [*a%d, *a%d]\n".formatted(level + 1, level, level));
    }
    assertThatThrownBy(() -> parse(doubling.toString())).hasMessageContaining("expands to over");
    assertThatThrownBy(() -> parse("[".repeat(500))).hasMessageContaining("nests deeper");
  }

  @Property(seed = "11", tries = 3000)
  void anyTextIsReadOrRefusedWithItsFile(
      @ForAll
          @StringLength(max = 14)
          @Chars({
            'a', '0', '1', 'x', 'b', '_', '.', '-', ':', ' ', '\n', '[', ']', '{', '}', '&', '*',
            '!', '<', '"', '?', '\\', '%'
          })
          String text) {
    Location place;
    try {
      place = parse(text).location();
    } catch (WeirException refused) {
      place = refused.problem().location();
    }
    assertThat(place.file()).isEqualTo("a.yml");
  }

  private static Yaml parse(String text) {
    return Yaml.parse(text, "a.yml");
  }
}
