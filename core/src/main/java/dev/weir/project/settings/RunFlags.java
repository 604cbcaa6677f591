package dev.weir.project.settings;

import dev.weir.base.EngineKind;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The flags of a command that change what templates see and what a run builds.
 *
 * @param state the absolute folder of {@code --state}
 * @param deferState the absolute folder of {@code --defer-state}
 * @param arguments further entries of {@code invocation_args_dict}, such as {@code select}
 */
public record RunFlags(
    Set<Switch> switches,
    Optional<Instant> eventTimeStart,
    Optional<Instant> eventTimeEnd,
    Optional<Path> state,
    Optional<Path> deferState,
    Map<String, Object> arguments) {
  public static final RunFlags NONE =
      new RunFlags(
          Set.of(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Map.of());

  /** The flags that take no value. */
  public enum Switch {
    EMPTY,
    DEFER,
    FAVOR_STATE,
    STORE_FAILURES,
    FAIL_FAST,
    WARN_ERROR,
    NO_WRITE_JSON
  }

  /** The text of one of the further arguments. */
  Optional<String> argument(String name) {
    return Optional.ofNullable(arguments.get(name)).map(Object::toString);
  }

  /** What {@code --engine} names. */
  public Optional<EngineKind> engine() {
    return argument("engine").flatMap(EngineKind::of);
  }

  public boolean has(Switch flag) {
    return switches.contains(flag);
  }
}
