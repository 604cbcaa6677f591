package dev.weir.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The guards that know the names in a column: which are due, and how they are spelt. */
class NameGuardsTest extends GuardedLoad {
  @ParameterizedTest
  @CsvSource({
    "'Rome,Cabos 2,Oslo,Lima 2,Perth,Doha 2,Basel', WARN text_shape:a",
    "'Rome,Cabos,Oslo,Lima,Perth,Doha,Basel', HOLD text_shape:a"
  })
  void aNewNameMayHaveANewShapeWhereNamesDifferInTheirs(String earlier, String expected) {
    String[] names = earlier.split(",", -1);
    IntStream.range(0, 7)
        .forEach(
            day -> deliver(day, 60, row -> MONDAY.plusDays(day) + "," + names[day] + "," + row));
    dock.approve(TIMED);
    dock.load(TIMED);
    deliver(7, 60, row -> MONDAY.plusDays(7) + ",Ra's," + row);
    assertThat(findings(TIMED)).containsExactly(expected);
  }

  @ParameterizedTest
  @CsvSource({"'north south east west coast', ''", "'north south east', HOLD missing_category:a"})
  void missesOneOfAFewThatEachReportOnce(String names, String expected) {
    List<String> usual = List.of("north", "south", "east", "west");
    IntStream.range(0, 7)
        .forEach(day -> deliver(day, 4, row -> MONDAY.plusDays(day) + "," + usual.get(row) + ",7"));
    assertThat(findings(TIMED)).isEmpty();
    String[] now = names.split(" ", -1);
    deliver(7, now.length, row -> MONDAY.plusDays(7) + "," + now[row] + ",7");
    assertThat(String.join("", findings(TIMED))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "'nor sou eas', HOLD text_shape:a",
    "'North South East', HOLD text_shape:a",
    "'west coast inland', ''"
  })
  void tellsRespeltNamesFromNewOnes(String names, String expected) {
    List<String> all = List.of(("north south east " + names).split(" ", -1));
    IntStream.range(0, 7)
        .forEach(
            day ->
                deliver(day, 60, row -> MONDAY.plusDays(day) + "," + all.get(row % 3) + "," + row));
    assertThat(findings(TIMED)).isEmpty();
    deliver(
        7, 60, row -> MONDAY.plusDays(7) + "," + all.get(row % 3 + (row < 12 ? 3 : 0)) + "," + row);
    assertThat(String.join("", findings(TIMED))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"50, 6, WARN", "80, 6, WARN", "80, 12, HOLD"})
  void missesOneOfManyMembersSurelyOnceTheyHaveLongBeenTheSame(
      int members, int days, String severity) {
    IntFunction<String> member = row -> ",unit " + (row + 1) + ",7";
    IntStream.range(0, days)
        .forEach(day -> deliver(day, members, row -> MONDAY.plusDays(day) + member.apply(row)));
    assertThat(findings(TIMED)).isEmpty();
    deliver(days, members - 1, row -> MONDAY.plusDays(days) + member.apply(row));
    assertThat(findings(TIMED)).containsExactly(severity + " missing_category:a");
  }

  @ParameterizedTest
  @CsvSource({"-1, HOLD missing_category:a", "7, WARN missing_category:a"})
  void aSmallMemberMayPauseOnceAnotherHas(int earlierPause, String expected) {
    for (int day = 0; day <= 21; day++) {
      int today = day;
      int absent = day == earlierPause ? 0 : day == 21 ? 1 : -1;
      int[] rows = IntStream.range(0, 48).filter(row -> row / 3 != absent).toArray();
      deliver(
          day,
          rows.length,
          row ->
              "%s,shop %c,%d"
                  .formatted(MONDAY.plusDays(today), 'a' + rows[row] / 3, 40 + rows[row]));
      if (day == 6 || day == 20) {
        dock.approve(TIMED);
        assertThat(holds(TIMED)).isEmpty();
      }
    }
    assertThat(findings(TIMED)).containsExactly(expected);
  }

  @ParameterizedTest
  @CsvSource({"70, ''", "20, WARN missing_category:a", "5, HOLD missing_category:a"})
  void findsANameOfWhichFewRowsAreLeft(int left, String expected) {
    IntFunction<IntFunction<String>> rows =
        day ->
            row ->
                "%s,%s,%d"
                    .formatted(
                        MONDAY.plusDays(day),
                        row < 400 ? "north" : "west",
                        100 + row % 83 * 7 + row / 83);
    IntStream.range(1, 7).forEach(day -> deliver(day, 500, rows.apply(day)));
    assertThat(findings(TIMED)).isEmpty();
    deliver(7, 400 + left, rows.apply(7));
    assertThat(findings(TIMED).stream().filter(each -> each.endsWith(":a")).findAny().orElse(""))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"8, ''", "24, WARN nulls:a", "48, HOLD nulls:a"})
  void findsOneTextInManyRowsWhereNoneWasCommon(int swamped, String expected) {
    days(6, 80);
    deliver(
        6, 80, row -> row < swamped ? MONDAY.plusDays(6) + ",AB-000," + (row + 1) : steady(6, row));
    assertThat(String.join("", findings(TIMED))).isEqualTo(expected);
  }

  @Test
  void findsTheMainNamesCutShortThoughARareOneIsNot() {
    String[] names = "rain,sunny,rain,sunny,rain,sunny,rain,sunny,fog".split(",", -1);
    IntStream.range(0, 7)
        .forEach(
            day ->
                deliver(day, 63, row -> MONDAY.plusDays(day) + "," + names[row % 9] + "," + row));
    assertThat(findings(TIMED)).isEmpty();
    deliver(
        7,
        63,
        row ->
            "%s,%s,%d"
                .formatted(
                    MONDAY.plusDays(7),
                    row < 16 ? names[row % 9].substring(0, 3) : names[row % 9],
                    row));
    assertThat(holds(TIMED)).isEqualTo("HOLD text_shape:a");
  }
}
