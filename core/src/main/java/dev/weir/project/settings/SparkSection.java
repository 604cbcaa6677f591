package dev.weir.project.settings;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.SparkSettings;
import dev.weir.project.yaml.Yaml;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads {@code spark} in weir.yml, and the Spark settings of a node. */
public final class SparkSection {
  static final List<String> KEYS = List.of("remote", "settings", "reconnect_seconds");

  private static final Pattern REMOTE = Pattern.compile("sc://[^/;@?\\s]+(/|/;\\S*)?");
  private static final Duration USUAL_PATIENCE = Duration.ofMinutes(1);

  /** The settings on which Weir's own SQL, or its promise to count every row, depends. */
  public static final Map<String, String> FIXED =
      Map.of(
          "spark.sql.caseSensitive", "false",
          "spark.sql.files.ignoreCorruptFiles", "false",
          "spark.sql.files.ignoreMissingFiles", "false",
          "spark.sql.parser.escapedStringLiterals", "false",
          "spark.sql.storeAssignmentPolicy", "ANSI",
          "spark.sql.variable.substitute", "false");

  private SparkSection() {}

  static SparkSettings read(Yaml section, String target) {
    Yaml remote =
        section
            .find("remote")
            .orElseThrow(
                () ->
                    Problem.of(
                            ErrorCode.INVALID_CONFIG,
                            "This needs Spark, and weir.yml names no cluster for the target '%s'.",
                            target)
                        .withHint(
                            "Add a Spark Connect server, as in spark: {remote: \"sc://host:15002\"}.")
                        .toException());
    if (!REMOTE.matcher(remote.text()).matches()) {
      // The value is not quoted, since it may hold a token.
      throw Problem.of(ErrorCode.INVALID_CONFIG, "'remote' must be a Spark Connect URL.")
          .at(remote.location())
          .withHint("Write it as sc://host:15002, or sc://host:443/;use_ssl=true;token=TOKEN.")
          .toException();
    }
    return new SparkSettings(
        remote.text(),
        settings(section.get("settings")),
        section.find("reconnect_seconds").map(SparkSection::seconds).orElse(USUAL_PATIENCE));
  }

  private static Duration seconds(Yaml value) {
    if (value.wholeNumber() < 0 || value.wholeNumber() > Duration.ofDays(1).toSeconds()) {
      throw value.invalid("a number of seconds, up to a day's").toException();
    }
    return Duration.ofSeconds(value.wholeNumber());
  }

  /** A mapping of Spark's settings to their values. */
  public static Map<String, String> settings(Yaml mapping) {
    Map<String, String> settings = new TreeMap<>();
    mapping
        .entries()
        .forEach(
            (key, value) -> {
              if (!key.startsWith("spark.")) {
                throw Problem.of(ErrorCode.UNKNOWN_KEY, "'%s' is not a setting of Spark.", key)
                    .at(value.location())
                    .withHint("Give its whole name, such as spark.sql.shuffle.partitions.")
                    .toException();
              }
              String text = value.plain() instanceof Boolean flag ? flag.toString() : value.text();
              if (!FIXED.getOrDefault(key, text).equalsIgnoreCase(text)) {
                throw Problem.of(
                        ErrorCode.NOT_SUPPORTED, "Weir needs %s to be %s.", key, FIXED.get(key))
                    .at(value.location())
                    .withHint("Take the setting out.")
                    .toException();
              }
              settings.put(key, text);
            });
    return settings;
  }
}
