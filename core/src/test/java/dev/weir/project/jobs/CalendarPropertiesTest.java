package dev.weir.project.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Age;
import dev.weir.base.Location;
import dev.weir.base.Slot;
import dev.weir.project.yaml.Yaml;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;

/** Windows and cron times around the changes of clocks, in zones that change them oddly too. */
class CalendarPropertiesTest {
  private static final List<String> ZONES =
      List.of(
          "UTC",
          "Europe/Berlin",
          "America/New_York",
          "America/Santiago",
          "America/Havana",
          "Australia/Lord_Howe",
          "Asia/Kathmandu",
          "Pacific/Apia",
          "Antarctica/Troll",
          "Africa/Casablanca",
          "America/St_Johns");
  private static final List<String> DAYS = List.of("sun", "mon", "tue", "wed", "thu", "fri", "sat");

  record Moment(ZoneId zone, Instant time) {}

  /** A field of a crontab, and the numbers that it means. */
  record Field(String text, Set<Integer> numbers) {}

  @Provide
  Arbitrary<Moment> moments() {
    return Combinators.combine(
            Arbitraries.of(ZONES),
            Arbitraries.integers().between(2010 * 12, 2030 * 12),
            Arbitraries.integers().between(-100_000, 4000))
        .as(
            (name, month, seconds) -> {
              ZoneId zone = ZoneId.of(name);
              Instant near =
                  LocalDate.of(month / 12, month % 12 + 1, 1).atStartOfDay(zone).toInstant();
              ZoneOffsetTransition change = zone.getRules().nextTransition(near);
              return new Moment(
                  zone, (change == null ? near : change.getInstant()).plusSeconds(seconds));
            });
  }

  @Provide
  Arbitrary<Age> lengths() {
    return Arbitraries.of(
            "15min", "30min", "45min", "1h", "90min", "2h", "6h", "7h", "1d", "3d", "1w", "1mo",
            "3mo", "1y")
        .map(text -> Age.parse(text).orElseThrow());
  }

  @Provide
  Arbitrary<List<Field>> crontabs() {
    return Combinators.combine(field(0, 59), field(0, 23), field(1, 28), field(1, 12), weekdays())
        .as(List::of);
  }

  @Property(seed = "9", tries = 400)
  void windowsTileTimeFromWhereverTheyAreAsked(
      @ForAll("moments") Moment moment, @ForAll("lengths") Age length, @ForAll boolean isAnchored) {
    Optional<LocalDateTime> anchor =
        Optional.of(LocalDateTime.of(2015, 1, 31, 2, 30)).filter(any -> isAnchored);
    Windows windows = new Windows(length, moment.zone(), anchor);
    Slot window = windows.around(moment.time());
    assertThat(moment.time()).isAfterOrEqualTo(window.start()).isBefore(window.end());
    for (int count = 0; count < 40; count++) {
      Duration span = Duration.between(window.start(), window.end());
      assertThat(span).isPositive().isLessThan(length.roughly().multipliedBy(2).plusHours(2));
      assertThat(windows.around(window.start().plus(span.dividedBy(2)))).isEqualTo(window);
      assertThat(windows.lastEnded(window.end())).isEqualTo(window);
      Slot next = windows.around(window.end());
      assertThat(next.start()).isEqualTo(window.end());
      window = next;
    }
  }

  @Property(seed = "9", tries = 200)
  void daysAreTheZonesDaysAndShorterWindowsFitIntoThem(@ForAll("moments") Moment moment) {
    ZoneId zone = moment.zone();
    Slot day = windows("1d", zone).around(moment.time());
    LocalDate date = LocalDate.ofInstant(day.start(), zone);
    assertThat(day)
        .isEqualTo(
            new Slot(
                date.atStartOfDay(zone).toInstant(),
                date.plusDays(1).atStartOfDay(zone).toInstant()));
    for (String length : List.of("15min", "1h", "6h")) {
      assertThat(windows(length, zone).latest(day.end())).as(length).isEqualTo(day.end());
    }
    Slot quarter = windows("15min", zone).around(moment.time());
    assertThat(Duration.between(quarter.start(), quarter.end())).hasMinutes(15);
  }

  @Property(seed = "9", tries = 300)
  void cronAgreesWithLookingAtTheClockEveryMinute(
      @ForAll("moments") Moment moment, @ForAll("crontabs") List<Field> fields) {
    String text = fields.stream().map(Field::text).collect(Collectors.joining(" "));
    Cron cron = Cron.of(Yaml.of("cron", text, Location.of("weir.yml")), moment.zone());
    Instant start = moment.time().truncatedTo(ChronoUnit.MINUTES).minus(Duration.ofHours(3));
    Instant end = start.plus(Duration.ofDays(9));
    List<Instant> expected = new ArrayList<>();
    LocalDateTime furthest = LocalDateTime.ofInstant(start, moment.zone());
    for (Instant time = start.plusSeconds(60);
        time.isBefore(end) && expected.size() < 200;
        time = time.plusSeconds(60)) {
      LocalDateTime wall = LocalDateTime.ofInstant(time, moment.zone());
      boolean fires = false;
      while (furthest.isBefore(wall)) {
        furthest = furthest.plusMinutes(1);
        fires |= matches(fields, furthest);
      }
      if (fields.get(1).text().equals("*") ? matches(fields, wall) : fires) {
        expected.add(time);
      }
    }
    Instant time = start;
    for (Instant each : expected) {
      time = cron.next(time);
      assertThat(time).as(text).isEqualTo(each);
    }
    if (expected.size() < 200) {
      assertThat(cron.next(time)).as(text).isAfterOrEqualTo(end);
    }
    if (!expected.isEmpty()) {
      assertThat(cron.latest(time.plusSeconds(59))).as(text).isEqualTo(time);
    }
  }

  private static Windows windows(String length, ZoneId zone) {
    return new Windows(Age.parse(length).orElseThrow(), zone, Optional.empty());
  }

  private static boolean matches(List<Field> fields, LocalDateTime wall) {
    boolean day =
        fields.get(2).numbers().contains(wall.getDayOfMonth()) || fields.get(2).text().equals("*");
    boolean weekday =
        fields
            .get(4)
            .numbers()
            .contains(wall.getDayOfWeek().getValue() % DayOfWeek.values().length);
    boolean isEither = !fields.get(2).text().equals("*") && !fields.get(4).text().equals("*");
    return fields.get(0).numbers().contains(wall.getMinute())
        && fields.get(1).numbers().contains(wall.getHour())
        && fields.get(3).numbers().contains(wall.getMonthValue())
        && (isEither ? (day || weekday) : (day && weekday));
  }

  private static Arbitrary<Field> field(int least, int most) {
    Arbitrary<Integer> number = Arbitraries.integers().between(least, most);
    return Arbitraries.frequencyOf(
        Tuple.of(least == 1 ? 8 : 1, Arbitraries.just(new Field("*", numbers(least, most, 1)))),
        Tuple.of(
            2,
            number
                .set()
                .ofMinSize(1)
                .ofMaxSize(3)
                .map(
                    some ->
                        new Field(
                            some.stream().map(String::valueOf).collect(Collectors.joining(",")),
                            some))),
        Tuple.of(
            2,
            Combinators.combine(number, number, Arbitraries.integers().between(1, 7))
                .as(
                    (one, other, step) ->
                        new Field(
                            Math.min(one, other) + "-" + Math.max(one, other) + "/" + step,
                            numbers(Math.min(one, other), Math.max(one, other), step)))),
        Tuple.of(
            least == 1 ? 0 : 1,
            Arbitraries.integers()
                .between(2, 12)
                .map(step -> new Field("*/" + step, numbers(least, most, step)))));
  }

  private static Arbitrary<Field> weekdays() {
    Arbitrary<Integer> number = Arbitraries.integers().between(0, 7);
    return Arbitraries.oneOf(
        Arbitraries.just(new Field("*", numbers(0, 6, 1))),
        number.map(day -> new Field(day == 7 ? "7" : DAYS.get(day), Set.of(day % 7))),
        Combinators.combine(number, number)
            .as(
                (one, other) ->
                    new Field(
                        Math.min(one, other) + "-" + Math.max(one, other),
                        numbers(Math.min(one, other), Math.max(one, other), 1).stream()
                            .map(day -> day % 7)
                            .collect(Collectors.toSet()))));
  }

  private static Set<Integer> numbers(int first, int last, int step) {
    return IntStream.iterate(first, number -> number <= last, number -> number + step)
        .boxed()
        .collect(Collectors.toSet());
  }
}
