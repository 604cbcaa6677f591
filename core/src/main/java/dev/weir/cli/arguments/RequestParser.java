package dev.weir.cli.arguments;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Reads a command line. Flags may stand before the command as well as after it. */
public final class RequestParser {
  private final Map<String, Flag> flagsBySpelling = new HashMap<>();

  /** The words without the command. */
  private final List<String> rest = new ArrayList<>();

  private final List<String> flagsWritten = new ArrayList<>();
  private @Nullable String command;
  private boolean wantsHelp;

  private RequestParser() {
    for (Flag flag : Flag.values()) {
      flag.spellings().forEach(spelling -> flagsBySpelling.put(spelling, flag));
      flag.opposite().ifPresent(opposite -> flagsBySpelling.put(opposite, flag));
    }
  }

  /** Throws a problem for a command line that Weir cannot or will not carry out. */
  public static Request parse(List<String> words, Map<String, String> environment) {
    RequestParser parser = new RequestParser();
    parser.scan(words);
    return parser.request(new Variables(environment));
  }

  /** Finds the command, which picocli needs to be told, and the names of the flags. */
  private void scan(List<String> words) {
    boolean isValue = false;
    boolean flagsEnded = false;
    for (String word : words) {
      boolean isFlag = !isValue && !flagsEnded && word.startsWith("-");
      if (!isFlag && !isValue && command == null) {
        wantsHelp |= word.equals("help");
        command = word.equals("help") ? null : word;
        continue;
      }
      rest.add(word);
      flagsEnded |= isFlag && word.equals("--");
      isValue = isFlag && noteFlag(word);
    }
  }

  /** Notes the flag that a word names, and tells whether the next word is its value. */
  private boolean noteFlag(String word) {
    int equals = word.indexOf('=');
    String name = equals < 0 ? word : word.substring(0, equals);
    if (name.length() < 2
        || name.equals("--")
        || name.contains(" ")
        || (word.contains("\n") && !flagsBySpelling.containsKey(name))) {
      return false;
    }
    // More letters after a short flag are its value, or further short flags.
    String spelling = name.startsWith("--") ? name : name.substring(0, 2);
    flagsWritten.add(spelling);
    Flag flag = flagsBySpelling.get(spelling);
    boolean takesValue =
        flag == null ? Ignored.takesValue(spelling) : flag.kind() != Flag.Kind.SWITCH;
    return takesValue && word.equals(spelling);
  }

  private Request request(Variables variables) {
    if (isWritten(Flag.VERSION)) {
      return new Request.Answer(Help.version());
    }
    if (command == null) {
      flagsWritten.forEach(spelling -> checkFlag(spelling, List.of(Flag.values()), "weir"));
      return new Request.Answer(Help.overview());
    }
    String name = command;
    Optional<Verb> named = Verb.named(name);
    if (named.isEmpty()) {
      // The value of a misspelt flag before the command is easily taken for the command.
      if (!Unsupported.COMMANDS.contains(name)) {
        flagsWritten.forEach(spelling -> checkFlag(spelling, List.of(Flag.values()), "weir"));
      }
      throw unknownCommand(name).toException();
    }
    Verb verb = named.get();
    if (wantsHelp || isWritten(Flag.HELP)) {
      return new Request.Answer(Help.of(verb));
    }
    List<Flag> valid = List.copyOf(verb.flags());
    flagsWritten.forEach(spelling -> checkFlag(spelling, valid, "weir " + verb.word()));
    return new Request.Work(arguments(verb, variables));
  }

  private boolean isWritten(Flag flag) {
    return flag.spellings().stream().anyMatch(flagsWritten::contains);
  }

  private static Problem unknownCommand(String name) {
    String hint = "'weir --help' lists the commands.";
    if (Unsupported.COMMANDS.contains(name) || name.equals("docs serve")) {
      return Unsupported.problem("The command '" + name + "'").withHint(hint);
    }
    return Problem.of(ErrorCode.INVALID_ARGUMENT, "There is no command '%s'.", name)
        .withHint(hint)
        .suggesting(name, List.of(Verb.values()).stream().map(Verb::word).toList());
  }

  private void checkFlag(String spelling, List<Flag> valid, String usage) {
    Flag flag = flagsBySpelling.get(spelling);
    if ((flag != null && valid.contains(flag)) || Ignored.has(spelling)) {
      return;
    }
    String hint = "'" + usage + " --help' shows what there is.";
    if (Unsupported.FLAGS.contains(spelling)) {
      throw Unsupported.problem("The flag " + spelling).withHint(hint).toException();
    }
    throw Problem.of(ErrorCode.INVALID_ARGUMENT, "'%s' has no flag %s.", usage, spelling)
        .withHint(hint)
        .suggesting(spelling, valid.stream().map(Flag::word).toList())
        .toException();
  }

  private Arguments arguments(Verb verb, Variables variables) {
    // Starting picocli takes a twentieth of a small run.
    ParseResult parsed = rest.isEmpty() ? null : parseRest(verb);
    Map<Flag, List<String>> given = new EnumMap<>(Flag.class);
    for (Flag flag : verb.flags()) {
      OptionSpec option = parsed == null ? null : parsed.matchedOption(flag.word());
      if (option != null) {
        given.put(flag, values(flag, option));
      } else if (parsed == null || flag.opposite().filter(parsed::hasMatchedOption).isEmpty()) {
        variables.values(flag).ifPresent(values -> given.put(flag, values));
      }
    }
    List<String> operands =
        parsed == null ? List.of() : parsed.matchedPositionalValue(0, List.of());
    int named = verb.operand().isEmpty() ? 0 : verb.operand().split(" ", -1).length;
    int own = verb.operand().endsWith("...") ? operands.size() : named;
    int allowed = own;
    if (verb == Verb.EXPORT && operands.size() > 1 && !given.containsKey(Flag.TO)) {
      given.put(Flag.TO, List.of(operands.get(allowed++)));
    }
    if (operands.size() > allowed) {
      throw misuse(
              verb, "'weir " + verb.word() + "' does not expect '" + operands.get(allowed) + "'.")
          .toException();
    }
    checkOperand(verb, operands);
    return new Arguments(verb, operands.stream().limit(own).toList(), given);
  }

  private ParseResult parseRest(Verb verb) {
    Set<String> ignored = flagsWritten.stream().filter(Ignored::has).collect(Collectors.toSet());
    try {
      return Grammar.of(verb, ignored).parseArgs(rest.toArray(new String[0]));
    } catch (ParameterException invalid) {
      throw misuse(verb, invalid.getMessage() + ".").toException(invalid);
    }
  }

  private static void checkOperand(Verb verb, List<String> operands) {
    String expected = verb.operand();
    if (operands.isEmpty() && !expected.isEmpty() && !expected.startsWith("[")) {
      String what = verb.hasSecondWord() ? "the word " : "a ";
      throw misuse(
              verb,
              "'weir "
                  + verb.word()
                  + "' needs "
                  + what
                  + expected.toLowerCase(Locale.ROOT).replace("|", " or a ")
                  + ".")
          .toException();
    }
    if (verb.hasSecondWord() && !operands.get(0).equals(expected)) {
      throw unknownCommand(verb.word() + " " + operands.get(0))
          .withHint("There is 'weir " + verb.word() + " " + expected + "'.")
          .toException();
    }
  }

  private static List<String> values(Flag flag, OptionSpec option) {
    return switch (flag.kind()) {
      case SWITCH -> List.of();
      case VALUE -> List.of(option.<String>getValue());
      case REPEATED, LIST -> List.copyOf(option.<List<String>>getValue());
    };
  }

  private static Problem misuse(Verb verb, String message) {
    return Problem.of(ErrorCode.INVALID_ARGUMENT, "%s", message)
        .withHint("For example: " + verb.example());
  }
}
