package dev.weir.load.guard;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HolidaysTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "1981-04-19",
        "2008-03-23",
        "2024-03-31",
        "2026-04-05",
        "2038-04-25",
        "2049-04-18"
      })
  void findsEaster(LocalDate sunday) {
    assertThat(Holidays.isStill(sunday)).isTrue();
    assertThat(Holidays.isStill(sunday.minusWeeks(1))).isFalse();
    assertThat(Holidays.isFree(sunday.minusDays(2))).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"2026-01-19", "2026-05-25", "2026-07-03", "2026-11-27", "2027-07-05"})
  void findsDaysThatMove(LocalDate free) {
    assertThat(Holidays.isFree(free)).isTrue();
    assertThat(Holidays.isFree(free.plusWeeks(1))).isFalse();
  }
}
