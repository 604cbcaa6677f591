package dev.weir.load.guard;

import static java.time.DayOfWeek.FRIDAY;
import static java.time.DayOfWeek.MONDAY;
import static java.time.DayOfWeek.THURSDAY;
import static java.time.temporal.TemporalAdjusters.dayOfWeekInMonth;

import java.time.LocalDate;
import java.time.MonthDay;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The days on which much of Europe or North America does not work, or shops. */
final class Holidays {
  private static final Set<MonthDay> STILL =
      Set.of(
          MonthDay.of(12, 24),
          MonthDay.of(12, 25),
          MonthDay.of(12, 26),
          MonthDay.of(12, 31),
          MonthDay.of(1, 1));

  /** One that falls on a weekend is made up for on the day beside it. */
  private static final Set<MonthDay> MADE_UP =
      Set.of(
          MonthDay.of(1, 1),
          MonthDay.of(6, 19),
          MonthDay.of(7, 1),
          MonthDay.of(7, 4),
          MonthDay.of(11, 11));

  private static final Set<MonthDay> FIXED =
      Set.of(
          MonthDay.of(1, 2),
          MonthDay.of(5, 1),
          MonthDay.of(7, 14),
          MonthDay.of(8, 15),
          MonthDay.of(10, 3),
          MonthDay.of(11, 1));

  /** Good Friday, Easter Monday, Ascension and Whit Monday. */
  private static final Set<Long> FROM_EASTER = Set.of(-2L, 1L, 39L, 50L);

  /** By month, which of its Mondays are free; -1 is the last. */
  private static final Map<Integer, List<Integer>> MONDAYS =
      Map.of(
          1, List.of(3),
          2, List.of(3),
          5, List.of(1, -1),
          8, List.of(-1),
          9, List.of(1),
          10, List.of(2));

  private Holidays() {}

  /** Whether even those who work at weekends may rest. */
  static boolean isStill(LocalDate day) {
    return STILL.contains(MonthDay.from(day))
        || afterEaster(day) == 0
        || afterThanksgiving(day) == 0;
  }

  /** Whether the day may be like a weekend. */
  static boolean isFree(LocalDate day) {
    boolean monday = day.getDayOfWeek() == MONDAY;
    LocalDate weekend = day.plusDays(monday ? -1 : day.getDayOfWeek() == FRIDAY ? 1 : 0);
    return FIXED.contains(MonthDay.from(day))
        || MADE_UP.contains(MonthDay.from(day))
        || MADE_UP.contains(MonthDay.from(weekend))
        || (day.getMonthValue() == 12 && day.getDayOfMonth() >= 24)
        || FROM_EASTER.contains(afterEaster(day))
        || afterThanksgiving(day) == 1
        || (monday
            && MONDAYS.getOrDefault(day.getMonthValue(), List.of()).stream()
                .anyMatch(nth -> day.equals(day.with(dayOfWeekInMonth(nth, MONDAY)))));
  }

  /** From Black Friday to Cyber Monday. */
  static boolean isBusy(LocalDate day) {
    return afterThanksgiving(day) >= 1 && afterThanksgiving(day) <= 4;
  }

  private static long afterThanksgiving(LocalDate day) {
    return day.toEpochDay()
        - LocalDate.of(day.getYear(), 11, 1).with(dayOfWeekInMonth(4, THURSDAY)).toEpochDay();
  }

  /** By Gauss's rule for the Gregorian calendar, with Lichtenberg's correction. */
  private static long afterEaster(LocalDate day) {
    int year = day.getYear();
    int leaps = (3 * (year / 100) + 3) / 4;
    int moon = (19 * (year % 19) + 15 + leaps - (8 * (year / 100) + 13) / 25) % 30;
    int fullMoon = 21 + moon - (moon + year % 19 / 11) / 29;
    int firstSunday = 7 - (year + year / 4 + 2 - leaps) % 7;
    int inMarch = fullMoon + 7 - (fullMoon - firstSunday) % 7;
    return day.toEpochDay() - LocalDate.of(year, 3, 1).toEpochDay() - (inMarch - 1);
  }
}
