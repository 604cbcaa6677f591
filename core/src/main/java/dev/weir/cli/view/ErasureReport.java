package dev.weir.cli.view;

import dev.weir.base.RunRecord;
import dev.weir.lake.erasure.Erasure;
import dev.weir.lake.erasure.Receipt;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** The plan and the outcome of an erasure, as a person reads them. */
public final class ErasureReport {
  private static final int MOST_LISTED = 10;
  private static final String GIVEN_UP =
      "History that is given up, for --at and rollback (tags and branches stay):";

  private ErasureReport() {}

  public static String status(Erasure erasure) {
    return erasure.receipt() == null
        ? "unfinished"
        : erasure.isComplete() ? "erased" : "incomplete";
  }

  public static List<Line> plan(Erasure erasure, int width) {
    Receipt receipt = Objects.requireNonNull(erasure.receipt());
    List<Line> lines = new ArrayList<>();
    lines.add(
        Line.of(
            Style.STRONG,
            erasure.removesRows()
                ? "Plan: erase " + who(erasure) + " from every state of the lake."
                : "Plan: blank %s of %s in every state of the lake."
                    .formatted(String.join(", ", erasure.columns()), who(erasure))));
    if (!receipt.tables().isEmpty()) {
      lines.add(Line.EMPTY);
      lines.addAll(tables(receipt).lines(width));
    }
    lines.add(Line.EMPTY);
    if (!receipt.notFound().isEmpty()) {
      String which =
          receipt.values() == 1
              ? "The value"
              : receipt.notFound().stream()
                  .map(String::valueOf)
                  .collect(Collectors.joining(", ", "Value ", " of " + receipt.values()));
      lines.add(
          Line.of(
              which
                  + " was not found in any tagged column. It is remembered, and kept out of later loads."));
    }
    if (receipt.runs() > 0) {
      lines.add(
          Line.of(
              "Example rows and quoted values go from the records of "
                  + Words.count(receipt.runs(), "run")
                  + "."));
    }
    if (receipt.givenUp().isEmpty()) {
      lines.add(Line.of("No history is given up: tags, branches, --at and rollback keep working."));
    }
    section(lines, GIVEN_UP, receipt.givenUp());
    section(lines, "Note:", receipt.notes());
    section(lines, "Cannot be erased with certainty:", receipt.doubts());
    section(lines, "Weir cannot reach:", receipt.outOfReach());
    lines.add(Line.EMPTY);
    return lines;
  }

  public static Line rebuildPlan(int models) {
    return Line.of(
        "Then %s in doubt will be dropped and built anew, and the past states that show the old ones given up."
            .formatted(Words.count(models, "model")));
  }

  /**
   * What has happened between the plan of an erasure and the outcome of the one after its rebuild.
   */
  public static List<Line> rebuilt(List<Erasure> first, RunRecord run, List<Erasure> second) {
    List<Line> lines = new ArrayList<>();
    first.forEach(erasure -> lines.add(Line.of("Erased what could be: " + changed(erasure))));
    lines.add(Line.of("Run " + run.id() + " has built the models in doubt anew."));
    second.forEach(
        erasure -> section(lines, GIVEN_UP, Objects.requireNonNull(erasure.receipt()).givenUp()));
    return lines;
  }

  private static String changed(Erasure erasure) {
    int tables = Objects.requireNonNull(erasure.receipt()).tables().size();
    return "%s changed. Receipt %s.".formatted(Words.count(tables, "table"), erasure.id());
  }

  public static List<Line> outcome(Erasure erasure) {
    Receipt receipt = Objects.requireNonNull(erasure.receipt());
    String changed = changed(erasure);
    if (erasure.isComplete()) {
      return List.of(Line.of(Style.GOOD, "Erased and verified").then(": " + changed));
    }
    List<Line> lines =
        new ArrayList<>(List.of(Line.of(Style.BAD, "Not completely erased").then(": " + changed)));
    receipt.doubts().forEach(doubt -> lines.add(Line.of(doubt).indented()));
    return lines;
  }

  public static List<Line> list(List<Erasure> erasures, int width) {
    Table table =
        new Table(
            List.of(
                Table.Column.whole("receipt"),
                Table.Column.whole("status"),
                Table.Column.left("subject"),
                Table.Column.left("columns"),
                Table.Column.left("by"),
                Table.Column.left("reason")));
    for (Erasure erasure : erasures) {
      table.addTexts(
          erasure.id(),
          status(erasure),
          erasure.subject(),
          erasure.removesRows() ? "all" : String.join(", ", erasure.columns()),
          erasure.user(),
          erasure.reason());
    }
    return table.lines(width);
  }

  private static String who(Erasure erasure) {
    int values = Objects.requireNonNull(erasure.receipt()).values();
    return (values == 0 ? "the values" : Words.count(values, "value")) + " of " + erasure.subject();
  }

  private static Table tables(Receipt receipt) {
    Table table =
        new Table(
            List.of(
                Table.Column.left("table"),
                Table.Column.right("rows removed"),
                Table.Column.right("rows changed"),
                Table.Column.right("past rows"),
                Table.Column.right("states rebuilt"),
                Table.Column.right("files")));
    for (Receipt.Table each : receipt.tables()) {
      Receipt.Rows present = each.present();
      long past = each.removed() + each.changed();
      table.addTexts(
          each.table(),
          present == null ? "" : Words.number(present.removed()),
          present == null ? "" : Words.number(present.changed()),
          Words.number(present == null ? past : past - present.removed() - present.changed()),
          Words.number(each.rebuilt()),
          Words.number(each.files()));
    }
    return table;
  }

  private static void section(List<Line> lines, String heading, List<String> entries) {
    if (!entries.isEmpty()) {
      lines.add(Line.of(Style.STRONG, heading));
      entries.forEach(entry -> entry(entry).forEach(line -> lines.add(line.indented())));
    }
  }

  /** The lines after an entry's first are a list. */
  private static List<Line> entry(String entry) {
    List<Line> written = Line.paragraph(entry);
    List<Line> lines = new ArrayList<>(written.subList(0, 1));
    written.stream().skip(1).limit(MOST_LISTED).forEach(item -> lines.add(item.indented()));
    int more = written.size() - lines.size();
    if (more > 0) {
      lines.add(Line.of("and " + Words.number(more) + " more, which --json lists").indented());
    }
    return lines;
  }
}
