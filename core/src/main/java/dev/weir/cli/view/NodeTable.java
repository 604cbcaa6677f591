package dev.weir.cli.view;

import dev.weir.base.EngineKind;
import dev.weir.base.Ledger;
import dev.weir.base.NodeResult;
import dev.weir.base.RunRecord;
import dev.weir.cli.view.Table.Column;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The table at the end of a run. Only a load's ledger can say that a row was dropped. */
final class NodeTable {
  private final Table table =
      new Table(
          List.of(
              Column.left("node"),
              Column.left("status"),
              Column.right("rows in"),
              Column.right("rows out"),
              Column.right("rows dropped"),
              Column.right("time")));

  /** One for each line of the table, the headings included. */
  private final List<String> notes = new ArrayList<>(List.of(""));

  private NodeTable() {}

  static List<Line> lines(RunRecord run, int room) {
    NodeTable nodes = new NodeTable();
    Map<Outcome, List<NodeResult>> folded = new EnumMap<>(Outcome.class);
    List<NodeResult> notableTests = new ArrayList<>();
    for (NodeResult node : run.nodes()) {
      Outcome outcome = Outcome.of(node, run.findings());
      if (outcome.folds(node)) {
        folded.computeIfAbsent(outcome, absent -> new ArrayList<>()).add(node);
      } else if (node.isTest()) {
        notableTests.add(node);
      } else {
        nodes.addRelation(node, outcome);
      }
    }
    for (NodeResult test : notableTests) {
      nodes.addTests(test.name(), Outcome.of(test, run.findings()), List.of(test));
    }
    folded.forEach(
        (outcome, tests) -> nodes.addTests(Words.count(tests.size(), "test"), outcome, tests));
    return nodes.withNotes(room);
  }

  private void addRelation(NodeResult node, Outcome outcome) {
    Ledger ledger = node.ledger();
    List<String> remarks = new ArrayList<>();
    List<Line> counts;
    if (ledger == null) {
      counts = List.of(cell(node.rowsIn()), cell(node.rows()), Line.EMPTY);
    } else {
      long kept = ledger.accounted() - ledger.dropped();
      Style dropped = ledger.dropped() > 0 ? Style.WARNING : Style.PLAIN;
      counts =
          List.of(
              cell(ledger.read()), cell(kept), Line.of(dropped, Words.number(ledger.dropped())));
      remarks.addAll(fates(ledger));
      Long rows = node.rows();
      if (rows != null && rows != kept) {
        remarks.add(Words.number(rows) + " in the table");
      }
    }
    if (node.engine() == EngineKind.SPARK && outcome != Outcome.SKIPPED) {
      remarks.add("on Spark");
    }
    if (node.message() != null) {
      remarks.add((outcome == Outcome.SKIPPED ? "because " : "") + node.message());
    }
    add(node.name(), outcome, counts, node.milliseconds(), String.join(", ", remarks));
  }

  private void addTests(String name, Outcome outcome, List<NodeResult> tests) {
    long milliseconds = tests.stream().mapToLong(NodeResult::milliseconds).sum();
    add(name, outcome, List.of(Line.EMPTY, Line.EMPTY, Line.EMPTY), milliseconds, "");
  }

  private void add(
      String name, Outcome outcome, List<Line> counts, long milliseconds, String note) {
    List<Line> cells = new ArrayList<>(List.of(Line.of(name), outcome.word()));
    cells.addAll(counts);
    cells.add(outcome == Outcome.SKIPPED ? Line.EMPTY : Line.of(Words.duration(milliseconds)));
    table.add(cells);
    notes.add(note);
  }

  private List<Line> withNotes(int room) {
    List<Line> rows = table.lines(room);
    int figures = rows.get(0).width();
    List<Line> lines = new ArrayList<>();
    for (int index = 0; index < rows.size(); index++) {
      Line row = rows.get(index);
      Line note = Line.of(Style.FAINT, notes.get(index));
      if (note.width() == 0) {
        lines.add(row);
      } else if (figures + 2 + note.width() <= room) {
        lines.add(row.then(" ".repeat(figures - row.width())).then(note.indented()));
      } else {
        lines.add(row);
        lines.add(note.indented());
      }
    }
    return lines;
  }

  /** Where the rows went, unless they were simply all inserted. */
  private static List<String> fates(Ledger ledger) {
    if (ledger.inserted() == ledger.read() && ledger.replaced() + ledger.rejected() == 0) {
      return List.of();
    }
    return List.of(
            Map.entry("inserted", ledger.inserted()),
            Map.entry("updated", ledger.updated()),
            Map.entry("unchanged", ledger.unchanged()),
            Map.entry("deleted", ledger.deleted()),
            Map.entry("filtered", ledger.filtered()),
            Map.entry("duplicate", ledger.duplicate()),
            Map.entry("stale", ledger.stale()),
            Map.entry("quarantined", ledger.quarantined()),
            Map.entry("replaced", ledger.replaced()),
            Map.entry("rejected", ledger.rejected()))
        .stream()
        .filter(fate -> fate.getValue() > 0)
        .map(fate -> Words.number(fate.getValue()) + " " + fate.getKey())
        .toList();
  }

  private static Line cell(@Nullable Long count) {
    return count == null ? Line.EMPTY : Line.of(Words.number(count));
  }
}
