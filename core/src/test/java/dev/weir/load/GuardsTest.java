package dev.weir.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Finding;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The guards that look into the rows. */
class GuardsTest extends GuardedLoad {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "AB-%03d,        | HOLD nulls:b",
        "n/a,%d          | HOLD nulls:a",
        "AB/%03d,%<d     | HOLD text_shape:a",
        "AB-%d,%<d       | HOLD text_shape:a",
        "Ã„B-%03d,%<d    | HOLD text_shape:a",
        "AB-%03d,%<d00   | HOLD scale:b",
        "AB-%03d,-%<d    | HOLD scale:b"
      })
  void holdsAColumnThatChanged(String pattern, String expected) {
    days(6, 80);
    deliver("last", 80, row -> MONDAY.plusDays(6) + "," + pattern.formatted(row + 1));
    assertThat(findings(TIMED)).contains(expected);
  }

  @ParameterizedTest
  @CsvSource({"1, HOLD nulls:b", "4, WARN nulls:b", "40, ''"})
  void findsAColumnThatHasLostItsVariety(int values, String expected) {
    IntStream.range(0, 6).forEach(day -> deliver(day, 80, row -> steady(day, row) + ".5"));
    assertThat(findings(TIMED)).isEmpty();
    deliver(
        6,
        80,
        row -> "%s,AB-%03d,31.%02d".formatted(MONDAY.plusDays(6), row + 1, 1 + row % values));
    assertThat(String.join(", ", findings(TIMED))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"1, ''", "2, HOLD repeats:b"})
  void findsCopiesWithNewIdsByTheirAmounts(int copies, String expected) {
    IntStream.range(0, 6).forEach(day -> deliver(day, 80, row -> steady(day, row) + ".5"));
    assertThat(findings(TIMED)).isEmpty();
    deliver(
        6,
        80 * copies,
        row -> "%s,AB-%03d,%d.5".formatted(MONDAY.plusDays(6), row + 1, row / copies + 1));
    assertThat(holds(TIMED)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"260, ''", "290, ''", "260000, HOLD scale:b"})
  void findsAnotherUnitInAFixedFee(int fee, String expected) {
    IntStream.range(0, 6)
        .forEach(
            day -> deliver(day, 80, row -> "%s,AB-%03d,260".formatted(MONDAY.plusDays(day), row)));
    assertThat(findings(TIMED)).isEmpty();
    deliver(6, 80, row -> "%s,AB-%03d,%d".formatted(MONDAY.plusDays(6), row, row < 4 ? fee : 260));
    assertThat(holds(TIMED)).isEqualTo(expected);
  }

  @Test
  void findsHalfOfTheRowsSwappedBetweenColumnsThatNeverMeet() {
    IntStream.range(0, 8)
        .forEach(
            day -> {
              deliver(
                  day,
                  80,
                  row ->
                      (day == 7 && row % 2 == 0 ? "%1$s,-87.%2$d,41.%2$d" : "%1$s,41.%2$d,-87.%2$d")
                          .formatted(MONDAY.plusDays(day), 101 + row * 11));
              assertThat(day < 6 ? "" : holds(TIMED))
                  .isEqualTo(day < 7 ? "" : "HOLD swapped_columns:a,b");
            });
  }

  @Test
  void findsASmallDeliveryAgainWithinALargeOne() {
    days(6, 80);
    deliver(6, 3, row -> steady(3, row) + "1");
    dock.approve(TIMED);
    assertThat(holds(TIMED)).isEmpty();
    deliver(7, 83, row -> row < 3 ? steady(3, row) + "1" : steady(6, row - 3));
    assertThat(holds(TIMED)).isEqualTo("HOLD repeated_delivery");
  }

  @ParameterizedTest
  @CsvSource({"false, 2, HOLD nulls:b", "true, 2, WARN nulls:b", "true, 20, HOLD nulls:b"})
  void anApprovalAsksForStrongerEvidenceInOtherColumnsToo(
      boolean approved, int nulls, String expected) {
    days(6, 60);
    deliver(6, 60, row -> steady(6, row).replace("AB", approved ? "ab" : "AB"));
    dock.approve(TIMED);
    assertThat(holds(TIMED)).isEmpty();
    deliver(
        7,
        60,
        row ->
            row < nulls * 3 && row % 3 == 0
                ? steady(7, row).replaceAll("\\d+$", "")
                : steady(7, row));
    assertThat(findings(TIMED)).containsExactly(expected);
  }

  @Test
  void aCorrectionMayHaveOneValue() {
    IntStream.range(0, 6).forEach(day -> deliver(day, 80, row -> steady(day, row) + ".5"));
    assertThat(findings(TIMED)).isEmpty();
    deliver(6, 25, row -> "%s,AB-%03d,31.5".formatted(MONDAY.plusDays(2), row + 101));
    assertThat(findings(TIMED)).isEmpty();
  }

  @Test
  void takesNoPlaceholderForASwap() {
    IntFunction<LocalDate> end = row -> MONDAY.plusDays(9 + row);
    IntStream.range(0, 6)
        .forEach(
            day ->
                deliver(day, 80, row -> MONDAY.plusDays(day) + ",x" + row + "," + end.apply(row)));
    assertThat(findings(TIMED)).isEmpty();
    deliver(
        6,
        80,
        row ->
            MONDAY.plusDays(6) + ",x" + row + "," + (row < 20 ? LocalDate.EPOCH : end.apply(row)));
    assertThat(findings(TIMED)).containsExactly("HOLD nulls:b");
  }

  @Test
  void oneCorrectedRowExcusesNoNulls() {
    days(6, 80);
    deliver("005b", 1, row -> MONDAY.plusDays(2) + ",AB-101,");
    assertThat(findings(TIMED)).isEmpty();
    deliver(6, 80, row -> "%s,AB-%03d,".formatted(MONDAY.plusDays(6), row + 1));
    assertThat(findings(TIMED)).containsExactly("HOLD nulls:b");
  }

  @ParameterizedTest
  @CsvSource({"12, ''", "0, HOLD nulls:b"})
  void findsLostValuesByAColumnThatHadJustAsManyNulls(int withoutName, String expected) {
    int[] usual = {3, 20, 0, 9, 26, 5, 14};
    IntStream.rangeClosed(0, 7)
        .forEach(
            day -> {
              int unnamed = day < 7 ? usual[day] : withoutName;
              int unmeasured = day < 7 ? usual[day] : 12;
              deliver(
                  day,
                  80,
                  row ->
                      "%s 00:%02d:%02d,%s,%s"
                          .formatted(
                              MONDAY.plusDays(day),
                              row / 60,
                              row % 60,
                              row < unnamed ? "" : "AB-" + (100 + row),
                              row < unmeasured ? "" : 100 + row));
              assertThat(day < 6 ? "" : holds(TIMED)).isEqualTo(day < 7 ? "" : expected);
            });
  }

  @ParameterizedTest
  @CsvSource({"objectid, WARN", "prepaid, HOLD"})
  void aNameThatEndsInIdHasNoUnitUnlessItIsAWord(String column, String expected) {
    for (int day = 0; day <= 6; day++) {
      StringBuilder file = new StringBuilder("t," + column + "\n");
      for (int row = 1; row <= 80; row++) {
        file.append(MONDAY.plusDays(day) + "," + row * (day < 6 ? 1 : 1000) + "\n");
      }
      dock.deliver(day + ".csv", file.toString());
      assertThat(day < 5 ? List.of() : findings(TIMED))
          .isEqualTo(day < 6 ? List.of() : List.of(expected + " scale:" + column));
    }
  }

  @ParameterizedTest
  @CsvSource({"2, ''", "6, WARN repeats", "18, HOLD repeats"})
  void findsTheFirstCopiesOfASource(int copies, String expected) {
    days(6, 900);
    deliver(6, 900 + copies, row -> steady(6, row % 900));
    assertThat(String.join("", findings(TIMED))).isEqualTo(expected);
  }

  @Test
  void reportsASwapOnce() {
    IntStream.range(0, 6)
        .forEach(
            day -> deliver(day, 40, row -> day + "-" + row + ",red" + row % 2 + ",big" + row % 3));
    assertThat(findings("mode: append")).isEmpty();
    deliver(6, 40, row -> "6-" + row + ",big" + row % 3 + ",red" + row % 2);
    assertThat(findings("mode: append")).containsExactly("HOLD swapped_columns:a,b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"mode: append | HOLD repeats", "mode: upsert, key: [t, a] | WARN repeats"})
  void aKeyAbsorbsRepeats(String mode, String expected) {
    IntStream.range(0, 5).forEach(day -> deliver(day, 80, row -> steady(day, row)));
    assertThat(findings(mode)).isEmpty();
    deliver(5, 160, row -> steady(5, row / 2));
    assertThat(findings(mode)).containsExactly(expected);
  }

  @Test
  void findsAFewStraysBeyondTheSample() {
    days(5, 80);
    deliver(
        5,
        60_000,
        row ->
            MONDAY.plusDays(5 + row / 80)
                + ",AB-%03d,".formatted(row % 80 + 1)
                + (row % 80 + 1) * (row % 20_000 == 70 ? 100_000 : 1));
    assertThat(dock.load(TIMED).findings())
        .singleElement()
        .matches(finding -> finding.holds() && finding.check().equals("scale:b"))
        .matches(finding -> finding.message().contains("has 3 values far above"));
  }

  @Test
  void acceptsGrowthWeekendsRisingIdsAndHeavyTails() {
    Random random = new Random(1);
    for (int day = 0; day < 24; day++) {
      LocalDate date = MONDAY.plusDays(day);
      int first = day * 1000;
      int rows = (int) ((day % 7 < 5 ? 100 : 15) * Math.pow(1.05, day));
      deliver(
          day,
          rows,
          row -> date + "," + (first + row) + "," + Math.round(10 / random.nextDouble()));
      assertThat(findings(TIMED))
          .as("day %d", day)
          .noneMatch(finding -> finding.startsWith("HOLD"));
    }
  }

  @ParameterizedTest
  @CsvSource({"1, ''", "1000, WARN scale:id"})
  void idsMayGoOnFromAFirstLoadThatTheyDidNotOrder(int factor, String expected) {
    IntFunction<String> ids =
        file ->
            IntStream.range(1, 1601)
                .mapToObj(
                    row ->
                        MONDAY.plusDays(file * 8L + row % 8)
                            + ","
                            + (file * 1600 + row) * (file == 0 ? 1 : factor))
                .collect(Collectors.joining("\n", "t,id\n", "\n"));
    dock.deliver("0.csv", ids.apply(0));
    assertThat(findings(TIMED)).isEmpty();
    dock.deliver("1.csv", ids.apply(1));
    assertThat(String.join(", ", findings(TIMED))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"80, HOLD scale:b", "60, WARN scale:b"})
  void aNewUnitMovesTheLargeValuesToo(int shrunk, String expected) {
    days(8, 80);
    deliver(
        8,
        80,
        row ->
            "%s,AB-%03d,%d"
                .formatted(MONDAY.plusDays(8), row + 1, row < shrunk ? row / 4 + 1 : row));
    assertThat(findings(TIMED)).contains(expected);
  }

  @ParameterizedTest
  @CsvSource({"'%2$d,%1$d', 'HOLD swapped_columns:a,b'", "'%1$d000,%2$d', HOLD scale:a"})
  void tellsAPairInTheWrongOrderFromANewUnit(String pattern, String expected) {
    IntStream.range(0, 7)
        .forEach(
            day ->
                deliver(
                    day, 60, row -> MONDAY.plusDays(day) + "," + (row + 10) + "," + (row + 12)));
    assertThat(findings(TIMED)).isEmpty();
    deliver(
        7,
        60,
        row ->
            MONDAY.plusDays(7)
                + ","
                + (row % 3 == 0 ? pattern : "%d,%d").formatted(row + 10, row + 12));
    assertThat(findings(TIMED)).containsExactly(expected);
  }

  @Test
  void findsAPeriodSentAgainWithOtherValues() {
    IntStream.range(0, 7).forEach(day -> deliver(day, 70 + day, row -> steady(day, row)));
    assertThat(findings(TIMED)).isEmpty();
    deliver(7, 73, row -> steady(3, row).replace("AB", "AC"));
    assertThat(findings(TIMED)).containsExactly("HOLD repeated_delivery");
  }

  @Test
  void twoColumnsOfStreetsAreNoSwap() {
    IntStream.range(0, 6)
        .forEach(day -> deliver(day, 50, row -> MONDAY.plusDays(day) + streets(day, row)));
    assertThat(findings(TIMED)).isEmpty();
    deliver(
        6,
        50,
        row ->
            MONDAY.plusDays(6)
                + (row < 5 ? ",B 15%d,A 15%<d".formatted(row + 10) : streets(6, row)));
    assertThat(findings(TIMED)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"0, 'HOLD repeats:a, HOLD repeats:b'", "1, ''"})
  void tellsAnIdThatComesTwiceFromABacklog(int daysLater, String expected) {
    days(7, 80);
    deliver(
        7,
        160,
        row ->
            "%s,AB-%03d,%d"
                .formatted(MONDAY.plusDays(7 + row / 80 * daysLater), row % 80 + 1, row / 2 + 1));
    assertThat(holds(TIMED)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"1, ''", "2.2, HOLD scale:b"})
  void findsANewUnitByAColumnThatMovesWithIt(double factor, String expected) {
    Random random = new Random(1);
    for (int day = 0; day <= 14; day++) {
      double level = day == 14 ? 100 : 100 * Math.exp(0.5 * random.nextGaussian());
      double price = day == 14 ? 3 * factor : 3;
      String date = MONDAY.plusDays(day) + ",";
      deliver(
          day,
          40,
          row -> date + Math.rint(level * (row + 5)) + "," + Math.rint(level * (row + 5) * price));
      if (day == 13) {
        assertThat(holds(TIMED)).isEmpty();
      }
    }
    assertThat(holds(TIMED)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"0, HOLD nulls:a", "40, WARN nulls:a"})
  void onlyWarnsOfAChangeThatBeganInTheLastAcceptedBatch(int nulls, String expected) {
    IntStream.range(0, 7)
        .forEach(
            day -> deliver(day, 80, row -> "x," + (day == 6 && row < nulls ? "" : row) + ",y"));
    dock.load("guards: warn");
    deliver(7, 80, row -> "x,,z");
    assertThat(findings("mode: append")).contains(expected);
  }

  @Test
  void findsAnotherUnitInsideALongTail() {
    IntFunction<Long> size = row -> row == 0 ? 90_000L : 1 + row % 40;
    IntStream.range(0, 7)
        .forEach(
            day ->
                deliver(
                    day, 200, row -> MONDAY.plusDays(day) + ",x" + row + "," + size.apply(row)));
    assertThat(findings(TIMED)).isEmpty();
    deliver(
        7,
        200,
        row ->
            MONDAY.plusDays(7) + ",x" + row + "," + size.apply(row) * (row % 30 == 9 ? 1000 : 1));
    assertThat(findings(TIMED)).containsExactly("HOLD scale:b");
  }

  @Test
  void showsTheRowsWhoseIdComesTwiceUnlessItsColumnIsExempt() {
    days(7, 80);
    deliver(
        7, 160, row -> "%s,AB-%03d,%d".formatted(MONDAY.plusDays(7), row % 80 + 1, row / 2 + 1));
    assertThat(
            dock.load(TIMED + ", guards: {volume: off, columns: {b: {repeats: off}}}").findings())
        .singleElement()
        .extracting(Finding::toString)
        .asString()
        .contains("has the 'a' of another row in 50% of its rows", "AB-001");
  }

  private static String streets(int day, int row) {
    return ",A 1%d%02d,B 1%1$d%2$02d".formatted(day, row);
  }
}
