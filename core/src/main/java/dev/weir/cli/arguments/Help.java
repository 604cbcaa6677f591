package dev.weir.cli.arguments;

import dev.weir.base.Versions;
import picocli.CommandLine;
import picocli.CommandLine.Help.Column;
import picocli.CommandLine.Help.Column.Overflow;
import picocli.CommandLine.Help.TextTable;

/** The texts of {@code --help} and {@code --version}. */
final class Help {
  private static final int WIDTH = 80;

  private Help() {}

  static String overview() {
    TextTable commands = table(19);
    for (Verb verb : Verb.values()) {
      String name = verb.word() + (verb.hasSecondWord() ? " " + verb.operand() : "");
      commands.addRowValues(name, verb.summary());
    }
    return """
        Weir loads raw data, runs a dbt project over it and publishes Iceberg tables.

        Usage: weir COMMAND [FLAGS]

        Commands:
        %s
        To start:
          weir init shop
          weir build --project-dir shop

        'weir COMMAND --help' shows a command's flags.
        Exit codes: 0 done, 1 held or failed, 2 could not start, 130 stopped."""
        .formatted(commands);
  }

  static String of(Verb verb) {
    TextTable flags = table(34);
    for (Flag flag : verb.flags()) {
      String letter =
          flag.spellings().stream()
              .filter(spelling -> spelling.length() == 2)
              .findFirst()
              .map(spelling -> spelling + ", ")
              .orElse("    ");
      String values = flag.label() + (flag.kind() == Flag.Kind.LIST ? "..." : "");
      flags.addRowValues(
          (letter + flag.word() + " " + values).stripTrailing(), verb.describe(flag));
    }
    return """
        %s

        Usage: weir %s [FLAGS]

        Flags:
        %s
        Example:
          %s"""
        .formatted(
            verb.summary(), (verb.word() + " " + verb.operand()).strip(), flags, verb.example());
  }

  static String version() {
    return "weir " + Versions.CURRENT.weir();
  }

  private static TextTable table(int firstWidth) {
    TextTable table =
        TextTable.forColumns(
            CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF),
            new Column(firstWidth, 2, Overflow.SPAN),
            new Column(WIDTH - firstWidth, 1, Overflow.WRAP));
    table.indentWrappedLines = 0;
    return table;
  }
}
