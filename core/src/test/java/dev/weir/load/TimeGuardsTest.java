package dev.weir.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Finding;
import java.time.LocalDate;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The guards that count rows by their time. */
class TimeGuardsTest extends GuardedLoad {
  @ParameterizedTest
  @CsvSource({
    "2019 2020 2021 2022 2023 2025, 2024",
    "2025-Q1 2025-Q2 2025-Q3 2025-Q4 2026-Q1 2026-Q3, 2026-Q2",
    "202509 202510 202511 202512 202601 202603, 2026-02",
    "2025-09-30 2025-10-31 2025-11-30 2025-12-31 2026-01-31 2026-03-31, 2026-02",
    "2025-W50 2025-W51 2025-W52 2026-W01 2026-W02 2026-W04, the week of 2026-01-12",
    "20260105 20260106 20260107 20260108 20260109 20260110 20260111 20260113, 2026-01-12",
    "2026-01-05T01:10:00Z 2026-01-05T02:10:00Z 2026-01-05T03:10:00Z 2026-01-05T04:10:00Z 2026-01-05T05:10:00Z 2026-01-06T01:10:00Z 2026-01-06T02:10:00Z 2026-01-06T05:10:00Z, 2026-01-06T03:00"
  })
  void namesTheSkippedPeriod(String periods, String skipped) {
    List<String> times = List.of(periods.split(" "));
    times
        .subList(0, times.size() - 1)
        .forEach(time -> deliver(time, 30, row -> time + ",x," + row));
    assertThat(findings(TIMED)).isEmpty();
    deliver("last", 30, row -> times.get(times.size() - 1) + ",x," + row);
    assertThat(dock.load(TIMED).findings())
        .singleElement()
        .extracting(Finding::message)
        .asString()
        .contains("none has come for " + skipped);
  }

  @ParameterizedTest
  @CsvSource({"100, 0, WARN volume", "100, 140, ''", "220, 0, ''"})
  void warnsOfAFileThatEndsHoursEarly(int rows, int rowsInAnother, String expected) {
    IntFunction<String> event =
        number -> MONDAY.atTime(0, 0, 1).plusMinutes(6L * number) + ",x," + (number % 9 + 1);
    IntStream.range(0, 8).forEach(day -> deliver(day, 240, row -> event.apply(day * 240 + row)));
    assertThat(findings(TIMED)).isEmpty();
    deliver(8, rows, row -> event.apply(8 * 240 + row));
    if (rowsInAnother > 0) {
      deliver(9, rowsInAnother, row -> event.apply(8 * 240 + rows + row));
    }
    assertThat(String.join(", ", findings(TIMED))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"-300, 2", "-3, 2", "1, 30", "1, 35", "400, 1"})
  void stillMissesADayAfterRowsOfAnotherTime(int otherDay, int daysSince) {
    days(8, 80);
    deliver("007b", 30, row -> steady(otherDay, row).replace("AB", "CD"));
    dock.load(TIMED + ", guards: warn");
    int next = 8 + daysSince;
    IntStream.range(8, next).forEach(day -> deliver(day, 80, row -> steady(day, row)));
    assertThat(findings(TIMED)).isEmpty();
    deliver(next + 1, 80, row -> steady(next + 1, row));
    assertThat(findings(TIMED)).containsExactly("HOLD skipped_period");
  }

  @ParameterizedTest
  @CsvSource({"8, 96, ''", "9, 96, HOLD skipped_period", "8, 24, HOLD volume"})
  void goesOnRightAfterSomeRowsOfAFutureDay(int day, int rows, String expected) {
    IntStream.range(0, 7).forEach(each -> deliver(each, 96, row -> clocked(each, row)));
    assertThat(holds(TIMED)).isEmpty();
    deliver(7, 96, row -> clocked(row % 5 == 0 ? 120 : 7, row));
    dock.approve(TIMED);
    assertThat(holds(TIMED)).isEmpty();
    deliver(day, rows, row -> clocked(day, row * 96 / rows));
    assertThat(holds(TIMED)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"20, ''", "960, HOLD volume"})
  void aFirstSaturdayMayBeQuietButNoSurge(int rows, String expected) {
    IntStream.range(0, 5).forEach(day -> deliver(day, 96, row -> clocked(day, row)));
    assertThat(holds(TIMED)).isEmpty();
    deliver(5, rows, row -> clocked(5, row * 96 / rows).replace("AB-", "AB" + row % 10 + "-"));
    assertThat(holds(TIMED + ", guards: {text_shape: off, repeats: off}")).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"3, ''", "2, HOLD volume"})
  void missesAPartOfADayOnceTheNextBegins(int parts, String expected) {
    for (int day = 2; day <= 8; day++) {
      int today = day;
      for (int part = 0; part < (day == 7 ? parts : 3); part++) {
        int first = part;
        deliver(day + "-" + part, 60, row -> steady(today, row * 3 + first));
      }
      assertThat(day < 6 ? "" : holds(TIMED)).isEqualTo(day < 8 ? "" : expected);
    }
  }

  private static String clocked(int day, int row) {
    return "%s %02d:00:00,AB-%03d,%<d".formatted(MONDAY.plusDays(day), row / 4, row + 1);
  }

  @ParameterizedTest
  @CsvSource({"5, ''", "6, ''", "2, HOLD repeated_delivery"})
  void anOlderExportDoesNotReplaceANewerOne(int day, String expected) {
    String replacing = "mode: replace, " + TIMED;
    deliver("stock", 80, row -> steady(5, row));
    assertThat(findings(replacing)).isEmpty();
    deliver("stock", 81, row -> steady(day, row));
    assertThat(holds(replacing)).isEqualTo(expected);
    dock.approve(replacing);
    assertThat(holds(replacing)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"92, ''", "76, WARN repeated_delivery", "72, HOLD repeated_delivery"})
  void aReplacedTableMayLoseItsNewestRowsUnlessItBecomesWhatItWas(int rows, String expected) {
    String replacing = "mode: replace, " + TIMED;
    for (int earlier : List.of(72, 100)) {
      deliver("open", earlier, row -> steady(row / 4, row));
      assertThat(findings(replacing)).isEmpty();
    }
    deliver("open", rows, row -> steady(row / 4, row));
    assertThat(String.join("", findings(replacing))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"5, WARN nulls:a", "7, HOLD nulls:a"})
  void aFirstWeekendMayHaveAnotherMixOfRows(int day, String expected) {
    IntStream.range(day - 5, day)
        .forEach(
            each ->
                deliver(each, 200, row -> row % 2 == 0 ? steady(each, row) : unnamed(each, row)));
    assertThat(findings(TIMED)).isEmpty();
    deliver(day, 200, row -> row % 25 == 0 ? steady(day, row) : unnamed(day, row));
    assertThat(findings(TIMED)).containsExactly(expected);
  }

  private static String unnamed(int day, int row) {
    return MONDAY.plusDays(day) + ",," + (row + 1);
  }

  @Test
  void missesADayAmongChangesToOldRows() {
    IntConsumer changes =
        day -> deliver(day, 100, row -> steady(row < 80 ? day : day - 9 * (row - 79), row));
    String keyed = TIMED + ", mode: upsert, key: [t, a]";
    IntStream.range(0, 8).forEach(changes);
    assertThat(findings(keyed)).isEmpty();
    changes.accept(9);
    assertThat(findings(keyed)).containsExactly("HOLD skipped_period");
  }

  @Test
  void aHistoryMayComeNewestFirst() {
    for (int day = 11; day >= 0; day--) {
      int past = day;
      deliver(day, 80, row -> steady(past, row));
      assertThat(findings(TIMED)).isEmpty();
    }
    deliver(12, 80, row -> steady(12, row));
    assertThat(findings(TIMED)).isEmpty();
    deliver(14, 80, row -> steady(14, row));
    assertThat(findings(TIMED)).containsExactly("HOLD skipped_period");
  }

  @Test
  void aHeldBatchTeachesNothing() {
    days(7, 80);
    deliver(7, 8, row -> steady(7, row * 10));
    assertThat(findings(TIMED)).isEqualTo(findings(TIMED)).containsExactly("HOLD volume");
  }

  @ParameterizedTest
  @CsvSource({"2026-03-30, WARN skipped_period", "2026-03-16, HOLD skipped_period"})
  void anOfficeRestsOnHolidaysAlone(LocalDate monday, String expected) {
    IntStream.range(-7, 4)
        .filter(day -> Math.floorMod(day, 7) < 5)
        .forEach(day -> deliver(day + 7, 40, row -> monday.plusDays(day) + ",x," + row));
    assertThat(findings(TIMED)).isEmpty();
    deliver(20, 40, row -> monday.plusDays(7) + ",x," + row);
    assertThat(findings(TIMED)).containsExactly(expected);
  }

  @ParameterizedTest
  @CsvSource({"2025-07-04, ''", "2025-07-18, HOLD volume"})
  void aHolidayMayBeQuieterThanAnyWeekend(LocalDate friday, String expected) {
    for (int day = 0; day < 18; day++) {
      LocalDate date = friday.plusDays(day - 18);
      deliver(day, day % 7 < 5 ? 80 : 6, row -> date + ",x," + row);
    }
    assertThat(holds(TIMED)).isEmpty();
    deliver(18, 2, row -> friday + ",x," + (40 + row));
    assertThat(holds(TIMED)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"1, ''", "2, HOLD volume"})
  void findsLostRowsByTheGapsInTheirNumbers(int step, String expected) {
    int[] sizes = {40, 90, 30, 120, 60, 45, 100};
    IntStream.range(0, sizes.length)
        .forEach(
            day ->
                deliver(
                    day,
                    sizes[day],
                    row -> "x,y," + (IntStream.of(sizes).limit(day).sum() + row + 1)));
    assertThat(findings("mode: append")).isEmpty();
    deliver(7, 35, row -> "x,y," + (486 + row * step));
    assertThat(holds("mode: append")).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"5, WARN volume", "9, HOLD volume"})
  void holdsAnEmptyFileWhenRowsAreDue(int days, String expected) {
    days(days, 80);
    dock.deliver("last.csv", "t,a,b\n");
    assertThat(findings(TIMED)).containsExactly(expected);
  }

  @Test
  void holdsAnEmptyFileOfASourceThatWasOnceSmall() {
    IntStream.range(0, 9).forEach(day -> deliver(day, 12 + day * 4, row -> steady(day, row)));
    assertThat(holds(TIMED)).isEmpty();
    dock.deliver("last.csv", "t,a,b\n");
    assertThat(holds(TIMED)).isEqualTo("HOLD volume");
  }

  @ParameterizedTest
  @CsvSource({"60, ''", "12, HOLD volume"})
  void judgesBurstsByThePeriodsThatHaveRows(int rows, String expected) {
    int[] days = {0, 1, 20, 21, 29, 52, 53};
    IntStream.of(days).forEach(day -> deliver(day, 55 + day % 9, row -> steady(day, row)));
    assertThat(holds(TIMED)).isEmpty();
    deliver(56, rows, row -> steady(56, row * (60 / rows)));
    assertThat(holds(TIMED)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"30, HOLD skipped_period", "1, ''"})
  void aSourceThatHasDwindledMayPause(int rowsOfLate, String expected) {
    IntStream.range(0, 12)
        .forEach(day -> deliver(day, day < 8 ? 30 : rowsOfLate, row -> steady(day, row)));
    dock.approve(TIMED);
    assertThat(holds(TIMED)).isEmpty();
    deliver(14, rowsOfLate, row -> steady(14, row));
    assertThat(holds(TIMED)).isEqualTo(expected);
  }

  @Test
  void expectsFewRowsForTheNewestDaysOfEventsThatAreReportedLate() {
    days(7, 80);
    deliver(7, 80, row -> steady(4 + row % 4, row).replace("AB", "AC"));
    assertThat(findings(TIMED)).isEmpty();
  }
}
