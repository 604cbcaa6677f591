package dev.weir.jinja.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.jinja.Environment;
import dev.weir.jinja.Renderer;
import dev.weir.jinja.Template;
import dev.weir.jinja.value.Text;
import dev.weir.jinja.value.Values;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class LibraryTest {
  private static final Instant NOW = Instant.parse("2026-07-01T23:30:00.123456789Z");

  @Test
  void javaValuesPrintAsPythonsDo() {
    List<Object> row =
        Arrays.asList(
            null,
            1,
            new BigDecimal("1.50"),
            LocalDate.of(2026, 1, 2),
            LocalTime.NOON,
            NOW,
            OffsetDateTime.parse("2026-01-02T03:04+05:30"),
            Duration.ofHours(-1),
            new byte[] {65, -1},
            new UUID(0, 1));

    assertThat(Text.join("|", Values.list(Library.from(row))))
        .isEqualTo(
            "None|1|1.50|2026-01-02|12:00:00|2026-07-01 23:30:00.123456+00:00|2026-01-02 03:04:00+05:30|-1 day, 23:00:00|b'A\\xff'|00000000-0000-0000-0000-000000000001");
  }

  @Test
  void thePresentComesFromTheClockAndLocalTimeIsUtc() {
    Modules modules = Modules.create(Clock.fixed(NOW, ZoneId.of("Asia/Tokyo")));
    Template template =
        Template.parse(
            "{{ datetime.date.today() }} {{ datetime.datetime.now(pytz.timezone('Europe/Paris')) }}",
            "now.sql");

    assertThat(new Renderer(Environment.DEFAULT).render(template, modules::attribute).text())
        .isEqualTo("2026-07-01 2026-07-02 01:30:00.123456+02:00");
  }
}
