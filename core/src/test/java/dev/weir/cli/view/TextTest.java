package dev.weir.cli.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Json;
import dev.weir.base.Rows;
import dev.weir.cli.Shell;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;

class TextTest {
  @Property(seed = "1", tries = 300)
  void noControlCharacterIsShown(@ForAll @CharRange(to = 0xFF) String text) {
    assertThat(Line.of(text).plain().chars()).noneMatch(Character::isISOControl);
  }

  @Property(seed = "2", tries = 300)
  void shownJsonKeepsItsMeaning(@ForAll @CharRange(to = 0x2100) String text) {
    assertThat(Json.read(Line.of(Json.write(text)).plain(), String.class)).isEqualTo(text);
  }

  @Property(seed = "3", tries = 300)
  void aCutLineFits(
      @ForAll String first, @ForAll String second, @ForAll @IntRange(min = 1, max = 40) int room) {
    assertThat(Line.of(first).then(Style.BAD, second).within(room).width())
        .isLessThanOrEqualTo(room);
  }

  @Property(seed = "4", tries = 60)
  void aShellSplitsACommandIntoItsWords(
      @ForAll @Size(max = 6)
          List<@CharRange(from = '\t', to = '~') @StringLength(max = 8) String> words)
      throws IOException, InterruptedException {
    assertThat(Shell.words(Words.command(words))).isEqualTo(words);
  }

  @Example
  void countsAndTimesReadWell() {
    assertThat(List.of(Words.count(1, "row"), Words.count(2400, "row"), Words.number(11_439_048)))
        .containsExactly("1 row", "2400 rows", "11,439,048");
    assertThat(List.of(999L, 1050L, 61_000L, 7_260_000L).stream().map(Words::duration))
        .containsExactly("999 ms", "1.0 s", "1 min 1 s", "2 h 1 min");
  }

  @Example
  void aTableAlignsWideTextAndNeverCutsANumber() {
    Rows rows =
        new Rows(
            List.of("name", "amount"),
            List.of(
                List.of("日本", "123456789012345.5"),
                Arrays.asList("a name that is much too long", null)));
    assertThat(Table.of(rows).lines(34).stream().map(Line::plain))
        .containsExactly(
            "name                        amount",
            "日本             123456789012345.5",
            "a name that is…               NULL");
  }

  @Example
  void columnsThatDoNotFitFollowInAnotherBand() {
    Rows rows = new Rows(List.of("a", "b", "c"), List.of(List.of("first", "second", "third")));
    assertThat(Table.of(rows).bands(13).stream().map(Line::plain))
        .containsExactly("a      b", "first  second", "", "c", "third");
  }

  @Example
  void proseWrapsAtSpacesAndKeepsItsIndent() {
    assertThat(
            Line.prose("  one two three unbreakable").get(0).wrapped(10).stream().map(Line::plain))
        .containsExactly("  one two", "  three", "  unbreakable");
  }
}
