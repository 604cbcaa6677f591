package dev.weir.project.settings;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.yaml.Yaml;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The lists under {@code jobs} in weir.yml: their keys, and how a target changes them. */
final class JobEntries {
  private static final List<String> KEYS =
      List.of(
          ("name description enabled select exclude selector vars publish full_refresh threads engine when"
                  + " retries retry_delay timeout sla exports")
              .split(" ", -1));
  private static final List<String> WHEN_KEYS =
      List.of(
          "cron window zone start delay catch_up concurrency arrival after condition every"
              .split(" ", -1));
  private static final List<String> EXPORT_KEYS =
      List.of("from", "to", "format", "table", "if_exists", "connect");

  private JobEntries() {}

  static void check(Yaml jobs) {
    Map<String, Yaml> names = new HashMap<>();
    for (Yaml job : jobs.items()) {
      Yaml name = job.allowOnly(KEYS).require("name");
      if (!name.text().matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.-]{0,99}")) {
        throw name.invalid("up to 100 letters, digits, dots, hyphens and underscores")
            .toException();
      }
      Yaml first = names.putIfAbsent(name.text(), name);
      if (first != null) {
        throw Problem.of(
                ErrorCode.DUPLICATE_NAME,
                "The job '%s' is also defined at %s.",
                name.text(),
                first.location())
            .at(name.location())
            .withHint("Rename one of them.")
            .toException();
      }
      job.get("when").allowOnly(WHEN_KEYS).get("after").oneOrMore().stream()
          .filter(Yaml::isMapping)
          .forEach(upstream -> upstream.allowOnly(List.of("job", "table")));
      job.get("vars").allowOnly(job.get("vars").entries().keySet());
      job.get("exports").items().forEach(export -> export.allowOnly(EXPORT_KEYS));
    }
  }

  /** Each key of a target's entry takes the place of the job's, but for {@code vars}, which add. */
  static List<Yaml> merge(Yaml general, Yaml ofTarget) {
    Map<String, Yaml> jobs = new LinkedHashMap<>();
    general.items().forEach(job -> jobs.put(job.require("name").text(), job));
    for (Yaml change : ofTarget.items()) {
      Yaml name = change.require("name");
      if (!jobs.containsKey(name.text())
          && Stream.of("when", "select", "selector").noneMatch(change.entries()::containsKey)) {
        throw Problem.of(ErrorCode.INVALID_CONFIG, "There is no job '%s' to change.", name.text())
            .at(name.location())
            .withHint("A job of one target alone needs 'when' or 'select'.")
            .suggesting(name.text(), jobs.keySet())
            .toException();
      }
      jobs.merge(name.text(), change, JobEntries::changed);
    }
    return List.copyOf(jobs.values());
  }

  private static Yaml changed(Yaml base, Yaml change) {
    Yaml vars = base.get("vars");
    for (Yaml entry : change.get("vars").entries().values()) {
      vars = vars.with(entry);
    }
    Yaml merged = base;
    for (Yaml entry : change.entries().values()) {
      merged = merged.with(entry);
    }
    return merged.with(vars);
  }
}
