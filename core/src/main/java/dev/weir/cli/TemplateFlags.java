package dev.weir.cli;

import dev.weir.base.EngineKind;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.cli.arguments.Arguments;
import dev.weir.cli.arguments.Flag;
import dev.weir.cli.arguments.Verb;
import dev.weir.project.loads.Sample;
import dev.weir.project.settings.RunFlags;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Turns the flags that change what templates see, and what a run builds, into values. */
final class TemplateFlags {
  private TemplateFlags() {}

  /** dbt's name for the command. */
  static String which(Arguments arguments) {
    if (arguments.verb().hasSecondWord()) {
      return arguments.operand().orElseThrow();
    }
    return arguments.verb() == Verb.LS ? "list" : arguments.verb().word();
  }

  /** As in dbt, the folder of a state is relative to the project. */
  static RunFlags of(Arguments arguments, Path project) {
    Set<RunFlags.Switch> switches = EnumSet.noneOf(RunFlags.Switch.class);
    for (RunFlags.Switch each : RunFlags.Switch.values()) {
      if (arguments.has(Flag.valueOf(each.name()))) {
        switches.add(each);
      }
    }
    arguments.value(Flag.DEFER_TARGET).ifPresent(unused -> switches.add(RunFlags.Switch.DEFER));
    Optional<Instant> start = time(arguments, Flag.EVENT_TIME_START);
    Optional<Instant> end = time(arguments, Flag.EVENT_TIME_END);
    if (start.isPresent() != end.isPresent()
        || (start.isPresent() && !start.get().isBefore(end.get()))) {
      throw Problem.of(
              ErrorCode.INVALID_ARGUMENT,
              "--event-time-start and --event-time-end go together, and the start comes first.")
          .withHint("For one day: --event-time-start 2026-03-01 --event-time-end 2026-03-02")
          .toException();
    }
    return new RunFlags(
        switches,
        start,
        end,
        arguments.value(Flag.STATE).map(folder -> project.resolve(folder).normalize()),
        arguments.value(Flag.DEFER_STATE).map(folder -> project.resolve(folder).normalize()),
        further(arguments));
  }

  private static Map<String, Object> further(Arguments arguments) {
    Map<String, Object> entries = new TreeMap<>();
    entries.put("select", arguments.values(Flag.SELECT));
    entries.put("exclude", arguments.values(Flag.EXCLUDE));
    entries.put("invocation_command", "weir " + String.join(" ", arguments.words()));
    arguments.value(Flag.SELECTOR).ifPresent(name -> entries.put("selector", name));
    arguments
        .value(Flag.SAMPLE)
        .ifPresent(text -> entries.put("sample", Sample.parse(text, Instant.EPOCH).text()));
    arguments.value(Flag.DEFER_TARGET).ifPresent(name -> entries.put("defer_target", name));
    if (arguments.has(Flag.ENGINE)) {
      entries.put("engine", arguments.choice(Flag.ENGINE, EngineKind.words()));
    }
    return entries;
  }

  private static Optional<Instant> time(Arguments arguments, Flag flag) {
    return arguments
        .value(flag)
        .map(
            text -> {
              String whole = text.contains(":") ? text.replace(' ', 'T') : text + "T00:00";
              try {
                return LocalDateTime.parse(whole).toInstant(ZoneOffset.UTC);
              } catch (DateTimeParseException invalid) {
                throw Arguments.invalid(
                        flag, text, "a time in UTC, such as 2026-03-01 or 2026-03-01T06:00:00")
                    .toException(invalid);
              }
            });
  }
}
