package dev.weir.cli.arguments;

import java.util.Set;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The script by which bash and zsh complete Weir's commands and flags. */
public final class Completion {
  private Completion() {}

  public static String script() {
    CommandLine weir = new CommandLine(CommandSpec.create().name("weir"));
    for (Verb verb : Verb.values()) {
      weir.addSubcommand(verb.word(), Grammar.of(verb, Set.of()));
    }
    return AutoComplete.bash("weir", weir);
  }
}
