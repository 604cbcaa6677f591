package dev.weir.project.loads;

import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A load's {@code guards}. The most specific setting counts.
 *
 * @param falseAlarms the share of clean deliveries that may be held, by all guards together
 */
public record GuardSettings(
    double falseAlarms, Levels levels, Map<Setting, Levels> columns, Mode mode) {
  private static final double USUAL_FALSE_ALARMS = 0.01;
  private static final String ALL = "all";

  /** The most that a guard may do. */
  public enum Level {
    OFF,
    WARN,
    HOLD;

    /** YAML reads a bare {@code off} or {@code on} as a truth value. */
    public static Level of(Yaml value) {
      if (value.plain() instanceof Boolean on) {
        return on ? HOLD : OFF;
      }
      return value.choice(Level.class);
    }
  }

  /** Whether a run reports what the guards find. The history is kept either way. */
  public enum Mode {
    REPORTING,
    SILENT
  }

  /** A level for some guards, and one for the others. */
  public record Levels(@Nullable Level all, Map<Guard, Level> each) {
    Optional<Level> of(Guard guard) {
      return Optional.ofNullable(each.getOrDefault(guard, all));
    }
  }

  static GuardSettings of(Yaml guards) {
    Levels levels = levels(guards, List.of(Guard.values()), List.of("false_alarms", "columns"));
    Map<Setting, Levels> columns = new LinkedHashMap<>();
    if (!guards.isMapping()) {
      return new GuardSettings(USUAL_FALSE_ALARMS, levels, columns, Mode.REPORTING);
    }
    List<Guard> ofColumns = Stream.of(Guard.values()).filter(Guard::judgesColumns).toList();
    for (Yaml column : guards.get("columns").entries().values()) {
      columns.put(
          new Setting("guards", column.key(), column.location()),
          levels(column, ofColumns, List.of()));
    }
    double budget =
        guards.find("false_alarms").map(GuardSettings::share).orElse(USUAL_FALSE_ALARMS);
    return new GuardSettings(budget, levels, columns, Mode.REPORTING);
  }

  /** The same settings, for a run without checks. */
  public GuardSettings silenced() {
    return new GuardSettings(falseAlarms, levels, columns, Mode.SILENT);
  }

  /** Whether no guard has anything to do. */
  public boolean isOff() {
    return columns.isEmpty()
        && Stream.of(Guard.values()).allMatch(guard -> level(guard, List.of()) == Level.OFF);
  }

  /** The level of a guard for a finding about some columns: the lowest that any of them has. */
  public Level level(Guard guard, List<String> names) {
    return columns.entrySet().stream()
        .filter(column -> names.stream().anyMatch(column.getKey().name()::equalsIgnoreCase))
        .flatMap(column -> column.getValue().of(guard).stream())
        .min(Comparator.naturalOrder())
        .or(() -> levels.of(guard))
        .orElse(Level.HOLD);
  }

  private static Levels levels(Yaml value, List<Guard> guards, List<String> otherKeys) {
    if (!value.isMapping()) {
      return new Levels(value.isNull() ? null : Level.of(value), Map.of());
    }
    List<String> keys = new ArrayList<>(otherKeys);
    keys.add(ALL);
    Map<Guard, Level> each = new EnumMap<>(Guard.class);
    for (Guard guard : guards) {
      keys.add(guard.key());
      value.find(guard.key()).ifPresent(level -> each.put(guard, Level.of(level)));
    }
    return new Levels(value.allowOnly(keys).find(ALL).map(Level::of).orElse(null), each);
  }

  private static double share(Yaml value) {
    String text = value.text();
    double percent =
        text.matches("\\d+(\\.\\d+)?%") ? Double.parseDouble(text.replace("%", "")) : 0;
    if (percent <= 0 || percent > 20) {
      throw value.invalid("a share above 0% and up to 20%, such as 0.1%").toException();
    }
    return percent / 100;
  }
}
