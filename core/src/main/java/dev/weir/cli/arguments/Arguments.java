package dev.weir.cli.arguments;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** One command with its flags. A flag that a variable stood in for counts as given. Immutable. */
public final class Arguments {
  private final Verb verb;
  private final List<String> operands;
  private final Map<Flag, List<String>> given = new EnumMap<>(Flag.class);

  Arguments(Verb verb, List<String> operands, Map<Flag, List<String>> given) {
    this.verb = verb;
    this.operands = List.copyOf(operands);
    this.given.putAll(given);
  }

  public Verb verb() {
    return verb;
  }

  /** The word after the command: a query, a run or a folder. */
  public Optional<String> operand() {
    return operands.stream().findFirst();
  }

  /** All the words after the command. */
  public List<String> operands() {
    return operands;
  }

  public boolean has(Flag flag) {
    return given.containsKey(flag);
  }

  public List<String> values(Flag flag) {
    return given.getOrDefault(flag, List.of());
  }

  public Optional<String> value(Flag flag) {
    return values(flag).stream().findFirst();
  }

  /** The flag's value, which must be a whole number above zero. */
  public Optional<Integer> count(Flag flag) {
    return value(flag)
        .map(
            text -> {
              if (!text.matches("0*[1-9][0-9]{0,8}")) {
                throw invalid(flag, text, "a whole number above 0").toException();
              }
              return Integer.valueOf(text);
            });
  }

  /** The flag's value in lower case, which must be one of the choices. The first is the default. */
  public String choice(Flag flag, List<String> choices) {
    return choices(flag, choices).stream().findFirst().orElse(choices.get(0));
  }

  /** The flag's values in lower case, each of which must be one of the choices. */
  public List<String> choices(Flag flag, List<String> choices) {
    List<String> chosen = new ArrayList<>();
    for (String text : values(flag)) {
      String word = text.toLowerCase(Locale.ROOT);
      if (!choices.contains(word)) {
        throw invalid(flag, text, "one of " + String.join(", ", choices))
            .suggesting(text, choices)
            .toException();
      }
      chosen.add(word);
    }
    return chosen;
  }

  public static Problem invalid(Flag flag, String text, String expected) {
    return Problem.of(
        ErrorCode.INVALID_ARGUMENT, "%s takes %s, and not '%s'.", flag.word(), expected, text);
  }

  public Arguments with(Flag flag, String value) {
    Arguments changed = new Arguments(verb, operands, given);
    changed.given.put(flag, List.of(value));
    return changed;
  }

  public Arguments with(Flag flag, List<String> values) {
    Arguments changed = new Arguments(verb, operands, given);
    changed.given.put(flag, List.copyOf(values));
    return changed;
  }

  /** Another command, with those of these flags that it has. */
  public Arguments as(Verb other) {
    Arguments changed = new Arguments(other, List.of(), given);
    changed.given.keySet().retainAll(other.flags());
    return changed;
  }

  public Arguments without(Flag flag) {
    Arguments changed = new Arguments(verb, operands, given);
    changed.given.remove(flag);
    return changed;
  }

  public Arguments withOperand(String word) {
    return new Arguments(verb, List.of(word), given);
  }

  /**
   * This work, in the other command's project and shown as that command asks. As in dbt, a retry
   * may change a few things about the work too.
   */
  public Arguments onBehalfOf(Arguments other) {
    Arguments merged = new Arguments(verb, operands, other.given);
    merged.given.keySet().removeIf(Flag::shapesTheWork);
    merged.given.putAll(given);
    for (Flag flag : List.of(Flag.THREADS, Flag.FULL_REFRESH, Flag.VARS)) {
      if (other.verb == Verb.RETRY && other.has(flag) && verb.flags().contains(flag)) {
        merged.given.put(flag, other.values(flag));
      }
    }
    return merged;
  }

  /** The command line that repeats this work in the same project, whatever the environment. */
  public List<String> words() {
    List<String> words = new ArrayList<>(List.of(verb.word()));
    words.addAll(operands);
    given.keySet().stream().filter(Flag::shapesTheWork).forEach(flag -> words.addAll(words(flag)));
    return words;
  }

  /** The flag and its values, or nothing if it was not given. */
  public List<String> words(Flag flag) {
    if (flag.kind() == Flag.Kind.SWITCH && has(flag)) {
      return List.of(flag.word());
    }
    List<String> words = new ArrayList<>();
    for (String value : values(flag)) {
      if (words.isEmpty() || flag.kind() != Flag.Kind.LIST) {
        words.add(flag.word());
      }
      words.add(value);
    }
    return words;
  }
}
