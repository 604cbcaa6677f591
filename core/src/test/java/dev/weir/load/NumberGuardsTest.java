package dev.weir.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Finding;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The guards that know the range, the sign and the unit of a measure. */
class NumberGuardsTest extends GuardedLoad {
  private static final int ROWS = 200;

  @ParameterizedTest
  @CsvSource({"100, ''", "12, WARN scale:b", "3, HOLD scale:b"})
  void findsTheFirstNegativeAmounts(int oneIn, String expected) {
    history(NumberGuardsTest::amount);
    measure(6, row -> amount(row) * (row % oneIn == 0 ? -1 : 1));
    assertThat(String.join("", findings(TIMED))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"4, ''", "1, HOLD scale:b"})
  void findsThatTheUsualNegativeAmountsHaveLostTheirSign(int positiveOneIn, String expected) {
    history(row -> amount(row) * (row % 5 == 0 ? 1 : -1));
    measure(6, row -> amount(row) * (row % positiveOneIn == 0 ? 1 : -1));
    assertThat(holds(TIMED)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"1, WARN nulls:b", "228, HOLD nulls:b"})
  void aFewZerosHoldWhereNoNumberWasEverSmall(int least, String expected) {
    history(row -> least + row * 0.02);
    measure(6, row -> row % 14 == 0 ? 0 : least + row * 0.02);
    assertThat(findings(TIMED)).containsExactly(expected);
  }

  @Test
  void aFallingMeasureMayPassThroughZero() {
    IntStream.range(0, 6).forEach(day -> measure(day, row -> 21.1 - 4 * day + row * 0.05));
    assertThat(holds(TIMED)).isEmpty();
    measure(6, row -> -2.91 + row * 0.05);
    assertThat(holds(TIMED)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"1.2, 3, ''", "1.8, 32, HOLD scale:b"})
  void findsSomeRowsBeyondNarrowBounds(double factor, int offset, String expected) {
    IntToDoubleFunction celsius = row -> 15 + row * 0.05;
    history(celsius);
    measure(
        6,
        row ->
            row % 20 == 0
                ? celsius.applyAsDouble(row) * factor + offset
                : celsius.applyAsDouble(row));
    assertThat(holds(TIMED)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"2, ''", "3, HOLD scale:b"})
  void findsAReturnToTheOldUnitOnceTheNewOneHasLasted(int days, String expected) {
    history(NumberGuardsTest::amount);
    for (int day = 6; day < 6 + days; day++) {
      measure(day, row -> amount(row) * 100);
      dock.approve(TIMED);
      assertThat(holds(TIMED)).isEmpty();
    }
    measure(6 + days, NumberGuardsTest::amount);
    assertThat(holds(TIMED)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"1, ''", "100, HOLD scale:b"})
  void aCorrectionMayHaveOnlyTheLargestAmounts(int factor, String expected) {
    history(NumberGuardsTest::amount);
    deliver(6, 20, row -> line(2, row + 500, amount(ROWS - 1 - row) * factor));
    assertThat(holds(TIMED)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"-1", "0"})
  void aCorrectionMayRefundOrVoid(int factor) {
    history(NumberGuardsTest::amount);
    deliver(6, 40, row -> line(2, row + 500, amount(row * 5) * factor));
    assertThat(findings(TIMED)).isNotEmpty().allMatch(finding -> finding.startsWith("WARN"));
  }

  @Test
  void namesAFewPlaceholdersAmongNumbers() {
    history(NumberGuardsTest::amount);
    measure(6, row -> row % 50 == 0 ? -999 : amount(row));
    assertThat(holds(TIMED)).isEqualTo("HOLD nulls:b");
  }

  @Test
  void findsFarMoreZerosThanTheUsualFew() {
    history(row -> row % 20 == 0 ? 0 : amount(row));
    measure(6, row -> row % 4 == 0 ? 0 : amount(row));
    assertThat(holds(TIMED)).isEqualTo("HOLD nulls:b");
  }

  @Test
  void showsTheSmallValuesThatWidenAColumn() {
    IntToDoubleFunction tailed = row -> row == 1 ? 0.001 : row == 2 ? 9000 : Math.exp(row * 0.02);
    history(tailed);
    measure(6, row -> tailed.applyAsDouble(row) / (row % 20 == 0 ? 1000 : 1));
    assertThat(dock.load(TIMED).findings())
        .map(Finding::message)
        .singleElement()
        .asString()
        .contains("far more small values");
  }

  private static double amount(int row) {
    return Math.exp(1 + row * 0.03);
  }

  private void history(IntToDoubleFunction value) {
    IntStream.range(0, 6).forEach(day -> measure(day, value));
    assertThat(findings(TIMED)).isEmpty();
  }

  private void measure(int day, IntToDoubleFunction value) {
    deliver(day, ROWS, row -> line(day, row, value.applyAsDouble(row)));
  }

  private static String line(int day, int row, double value) {
    return String.format(Locale.ROOT, "%s,AB-%03d,%.3f", MONDAY.plusDays(day), row, value);
  }
}
