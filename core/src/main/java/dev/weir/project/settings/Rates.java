package dev.weir.project.settings;

import dev.weir.project.yaml.Yaml;
import java.util.List;
import java.util.Optional;

/**
 * The prices under {@code cost} in weir.yml. One that is left out is 0.
 *
 * @param perHour of a step's time
 * @param perGbMonth of keeping a gigabyte for thirty days
 */
public record Rates(
    String currency, double perHour, double perGbRead, double perGbWritten, double perGbMonth) {
  static final List<String> KEYS =
      List.of("currency", "per_hour", "per_gb_read", "per_gb_written", "per_gb_month");

  /** Empty if the section is. */
  static Optional<Rates> of(Yaml section) {
    if (section.entries().isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new Rates(
            section.find("currency").map(Yaml::text).orElse("USD"),
            price(section.get("per_hour")),
            price(section.get("per_gb_read")),
            price(section.get("per_gb_written")),
            price(section.get("per_gb_month"))));
  }

  private static double price(Yaml value) {
    if (value.isNull()) {
      return 0;
    }
    if (!value.text().matches("\\d{0,12}\\.?\\d+([eE]-\\d{1,2})?")) {
      throw value.invalid("a price such as 0.023, with no sign or currency").toException();
    }
    return Double.parseDouble(value.text());
  }
}
