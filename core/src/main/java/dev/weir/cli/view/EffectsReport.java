package dev.weir.cli.view;

import dev.weir.ops.versions.Effects;
import java.util.ArrayList;
import java.util.List;

/** Shows what a rollback or a merge did to the lake. */
public final class EffectsReport {
  private EffectsReport() {}

  public static List<Line> changes(List<Effects.Changed> changes) {
    return changes.stream()
        .map(
            change ->
                Line.of(Style.STRONG, change.name())
                    .then(
                        ": "
                            + DiffReport.fate(
                                Words.of(change.fate()), change.rowsBefore(), change.rowsAfter())))
        .toList();
  }

  /** Nothing if no table is out of date. */
  public static List<Line> stale(List<Effects.Stale> tables, List<String> buildCommand) {
    if (tables.isEmpty()) {
      return List.of();
    }
    List<Line> lines = new ArrayList<>();
    lines.add(
        Line.of(Style.WARNING, "Out of date:")
            .then(" these were built from other states of their inputs."));
    tables.forEach(
        table ->
            lines.add(
                Line.of(table.name() + ", from " + String.join(", ", table.inputs())).indented()));
    lines.add(
        Line.of("The next build makes them again: ")
            .then(Style.COMMAND, Words.command(buildCommand)));
    return lines;
  }
}
