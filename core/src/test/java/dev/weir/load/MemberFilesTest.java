package dev.weir.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The guards of a load in which each day has a file for each shop. */
class MemberFilesTest extends GuardedLoad {
  private static final IntUnaryOperator ALIKE = shop -> 30;

  @Test
  void holdsARunThatLacksAFileUntilItComes() {
    firstDays(3, ALIKE);
    shops(7, 0, 2, ALIKE);
    assertThat(dock.result(TIMED)).contains("HELD", "for 2026-01-12 whose 'a' is 'shop 2'");
    shops(7, 2, 3, ALIKE);
    assertThat(findings(TIMED)).isEmpty();
  }

  @Test
  void waitsForTheNextPeriodWhereFilesComeOneByOne() {
    firstDays(3, ALIKE);
    shops(7, 0, 1, ALIKE);
    assertThat(findings(TIMED)).as("the others may follow").isEmpty();
    shops(7, 1, 3, ALIKE);
    assertThat(findings(TIMED)).isEmpty();

    shops(8, 0, 2, ALIKE);
    assertThat(findings(TIMED)).containsExactly("WARN skipped_period:a");
    shops(9, 0, 3, ALIKE);
    assertThat(dock.result(TIMED)).contains("HELD", "for 2026-01-13 whose 'a' is 'shop 2'");
    shops(8, 2, 3, ALIKE);
    assertThat(findings(TIMED)).isEmpty();
  }

  @Test
  void holdsALoneFileWhereAllHaveComeTogether() {
    firstDays(3, ALIKE);
    for (int day = 7; day < 10; day++) {
      shops(day, 0, 3, ALIKE);
      assertThat(findings(TIMED)).isEmpty();
    }
    shops(10, 0, 1, ALIKE);
    assertThat(findings(TIMED)).containsExactly("HOLD skipped_period:a");
  }

  @Test
  void stillMissesAShopThatClosedForAHoliday() {
    IntStream.range(34, 42).forEach(day -> shops(day, 0, 3, ALIKE));
    assertThat(findings(TIMED)).isEmpty();
    shops(42, 0, 2, ALIKE);
    assertThat(findings(TIMED)).as("Presidents' Day").containsExactly("WARN skipped_period:a");
    shops(43, 0, 3, ALIKE);
    assertThat(holds(TIMED)).isEmpty();
    shops(44, 0, 2, ALIKE);
    assertThat(findings(TIMED)).containsExactly("HOLD skipped_period:a");
  }

  @Test
  void knowsMoreShopsThanTheHistoryHasBatches() {
    IntUnaryOperator usual = shop -> shop == 5 ? 12 : shop == 6 ? 300 : 40 + shop;
    firstDays(40, usual);
    shops(7, 0, 40, usual);
    assertThat(findings(TIMED)).isEmpty();

    shops(9, 0, 40, usual);
    assertThat(findings(TIMED)).containsExactly("HOLD skipped_period");
    shops(8, 1, 40, usual);
    assertThat(dock.result(TIMED)).contains("HELD", "whose 'a' is 'shop 0'");
    shops(8, 0, 7, shop -> shop == 6 ? 50 : usual.applyAsInt(shop));
    assertThat(findings(TIMED)).containsExactly("HOLD volume");
    shops(8, 6, 7, usual);
    assertThat(findings(TIMED)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"400, ''", "40, HOLD volume"})
  void judgesAShopByItsOwnFiles(int rows, String expected) {
    firstDays(2, shop -> shop == 0 ? 40 : 400);
    shops(7, 0, 2, shop -> shop == 0 ? 40 : rows);
    assertThat(String.join(", ", findings(TIMED))).isEqualTo(expected);
  }

  @Test
  void letsASmallShopOpen() {
    firstDays(3, shop -> 200);
    for (int day = 7; day < 10; day++) {
      shops(day, 0, 4, shop -> shop < 3 ? 200 : 15);
      assertThat(holds(TIMED)).isEmpty();
    }
  }

  @Test
  void takesNoShiftForAMember() {
    for (int shift = 0; shift < 8 * 3 + 2; shift++) {
      String start = MONDAY.atTime(0, 0, 1).plusHours(8L * shift).toString().substring(0, 14);
      String name = "shift " + shift % 3;
      deliver(shift, 30, row -> "%s%02d:00,%s,%d.5".formatted(start, row, name, row));
      if (shift == 8 * 3 - 1) {
        assertThat(findings(TIMED)).isEmpty();
      }
    }
    assertThat(findings(TIMED)).isEmpty();
  }

  private void firstDays(int shops, IntUnaryOperator rows) {
    IntStream.range(-1, 7).forEach(day -> shops(day, 0, shops, rows));
    assertThat(holds(TIMED)).isEmpty();
  }

  private void shops(int day, int from, int until, IntUnaryOperator rows) {
    for (int shop = from; shop < until; shop++) {
      String start = MONDAY.plusDays(day) + ",shop " + shop + ",";
      int count = rows.applyAsInt(shop);
      deliver(
          (day + 10) + "-" + (shop + 100),
          count,
          row -> start + (10_001 + row * 4000 / count) / 100.0);
    }
  }
}
