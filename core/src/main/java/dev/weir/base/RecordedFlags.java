package dev.weir.base;

import java.util.List;
import java.util.Optional;

/** Reads {@link RunRecord#arguments}, in which a flag's value is always the next word. */
public record RecordedFlags(List<String> arguments) {
  /** The job that the run belongs to. */
  public Optional<String> job() {
    return value("--job");
  }

  /** The time or the window that a job's run stands for. */
  public Optional<String> slot() {
    return value("--for");
  }

  private Optional<String> value(String flag) {
    return arguments.stream().dropWhile(word -> !word.equals(flag)).skip(1).findFirst();
  }
}
