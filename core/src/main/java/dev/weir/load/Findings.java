package dev.weir.load;

import dev.weir.base.Finding;
import dev.weir.base.Finding.Delivery;
import dev.weir.base.Finding.Severity;
import dev.weir.base.Ledger;
import dev.weir.base.Phrases;
import dev.weir.base.Problem;
import dev.weir.base.Rows;
import dev.weir.base.Sql;
import dev.weir.load.LoadColumns.Difference;
import dev.weir.load.settle.Overlap;
import dev.weir.load.typing.Strays;
import dev.weir.project.loads.FileOrigin;
import dev.weir.project.loads.LoadDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Collects what a load finds, in the words that the user reads. */
final class Findings {
  static final String UNREADABLE_FILE = "unreadable_file";
  static final String UNREADABLE_ROWS = "unreadable_rows";
  static final String COLUMNS_CHANGED = "columns_changed";
  static final String FILE_OVERWRITTEN = "file_overwritten";
  static final String REPEATED_DELIVERY = "repeated_delivery";
  static final String COLUMN_RETYPED = "column_retyped";
  static final String LEDGER = "ledger";

  static final String MISFIT = " does not fit ";

  private final String load;
  private final String otherMends;
  private final boolean masked;
  private final List<Finding> all = new ArrayList<>();

  Findings(LoadDefinition load) {
    this.load = load.name();
    this.masked = !load.pii().masked().isEmpty();
    this.otherMends =
        load.from() instanceof FileOrigin
            ? ", or the load's 'from' ('from.nulls' for marks such as n/a, 'from.skip' for lines above the header)"
            : "";
  }

  List<Finding> all() {
    return all;
  }

  boolean hold() {
    return all.stream().anyMatch(Finding::holds);
  }

  void unreadableFile(Delivery delivery, Problem problem) {
    // What a reader quotes of a file that it cannot split may be anybody's value.
    String message =
        masked
            ? problem.message().replaceFirst("(?s)(?<!\\w)(['\"]).{2,}\\1", "***")
            : problem.message();
    hold(
        UNREADABLE_FILE,
        delivery,
        problem.location() + ": " + message,
        problem.hint() + " It cannot be approved; `weir reject` passes it over.");
  }

  /**
   * @param examples the first unreadable rows, as line, reason and record
   */
  void unreadableRows(
      Delivery delivery, Severity severity, long count, long read, Rows examples, String query) {
    List<@Nullable String> first = examples.values().get(0);
    String message =
        "%s:%s: %s. %d of its %s %s%s."
            .formatted(
                delivery.name(),
                first.get(0),
                first.get(1),
                count,
                Phrases.count(read, "row"),
                count == 1 ? "is unreadable" : "are unreadable",
                severity == Severity.HOLD ? "" : " and went to quarantine");
    String waysOn =
        (String.valueOf(first.get(1)).contains(MISFIT)
                ? "If the column's type has changed, declare one in the load's 'columns' that holds the old and the new values: the stored column is then converted. Otherwise mend"
                : "Mend")
            + " the data"
            + otherMends
            + ". `weir approve` loads the other rows and puts these in quarantine; `weir reject` passes the delivery over.";
    boolean holds = severity == Severity.HOLD;
    all.add(
        new Finding(
            load,
            UNREADABLE_ROWS,
            severity,
            message,
            examples,
            query,
            holds ? delivery : null,
            holds ? waysOn : null));
  }

  /**
   * @param remark what was wrong with the last approval, or nothing
   */
  void columnsChanged(Delivery delivery, Difference difference, String remark) {
    List<String> effects = new ArrayList<>();
    if (!difference.missing().isEmpty()) {
      effects.add("leaves what is missing null");
    }
    if (!difference.added().isEmpty()) {
      effects.add("adds what is new");
    }
    String rename =
        effects.size() < 2
            ? ""
            : " If a column was renamed, `weir approve --rename %s` keeps old and new rows in one."
                .formatted(
                    shellWord(difference.missing().get(0) + "=" + difference.added().get(0)));
    holdColumns(
        delivery,
        difference,
        remark,
        "Mend the data, or `weir approve`, which %s.%s"
            .formatted(String.join(" and ", effects), rename));
  }

  /** A new column that may be a missing personal one, which a plain approval does not let in. */
  void personalColumnMissing(
      Delivery delivery, Difference difference, String personal, String added) {
    holdColumns(
        delivery,
        difference,
        " '%s' is personal, and '%s' may have its values.".formatted(personal, added),
        ("If it was renamed, `weir approve --rename %s` keeps its tag. If '%s' is something else,"
                + " name it in the load's 'columns' or 'pii', and then `weir approve`.")
            .formatted(shellWord(personal + "=" + added), added));
  }

  private void holdColumns(Delivery delivery, Difference difference, String remark, String ways) {
    if (masked && difference.isTotal()) {
      // What was taken for names may be the first row's personal values.
      hold(
          COLUMNS_CHANGED,
          delivery,
          delivery.name() + " has none of the load's columns. Its header may be missing.",
          "Mend the data, or `weir reject` passes the delivery over.");
      return;
    }
    List<String> parts = new ArrayList<>();
    if (!difference.missing().isEmpty()) {
      parts.add("lacks the " + columns(difference.missing()));
    }
    if (!difference.added().isEmpty()) {
      parts.add("has the new " + columns(difference.added()));
    }
    hold(
        COLUMNS_CHANGED,
        delivery,
        delivery.name() + " " + String.join(" and ", parts) + "." + remark,
        ways + " `weir reject` passes the delivery over.");
  }

  void overwritten(Delivery delivery, Overlap overlap) {
    hold(
        FILE_OVERWRITTEN,
        delivery,
        ("%s has changed, and only %d of the %d rows loaded from it are still in it. It may be a"
                + " new delivery under an old name.")
            .formatted(delivery.name(), overlap.kept(), overlap.stored()),
        "To keep the earlier rows, set 'on_file_change: append' in the load. `weir approve`"
            + " REPLACES them with the new ones, as 'on_file_change: replace' always does."
            + " `weir reject` passes the delivery over.");
  }

  void overlapping(Delivery delivery, Overlap overlap) {
    hold(
        FILE_OVERWRITTEN,
        delivery,
        "%s is read for one time after another, and %d of its rows for this time are in the table already."
            .formatted(delivery.name(), overlap.kept()),
        "`weir approve` ADDS all of its rows, as 'on_file_change: append' always does, and"
            + " `weir reject` none. To read a time again without doubling rows, use 'mode: upsert'"
            + " with a key. If each reading has all rows so far, use 'mode: replace'.");
  }

  void repeated(Delivery delivery, String earlier) {
    hold(
        REPEATED_DELIVERY,
        delivery,
        "%s has the same content as an earlier delivery, %s, so its rows would be doubled."
            .formatted(delivery.name(), earlier),
        "Remove the file, or `weir reject` passes it over. `weir approve` loads it all the same.");
  }

  void retyped(Delivery delivery, String column, String earlier, String now, String stored) {
    hold(
        COLUMN_RETYPED,
        delivery,
        "%s gives the column '%s' as %s. It used to come as %s."
            .formatted(delivery.name(), column, now, earlier),
        "To convert the stored column, declare a type that holds the old and the new values, as in columns: {%s: \"%s\"}. `weir approve` keeps it %s, which each value must then fit. `weir reject` passes the delivery over."
            .formatted(column, now.toLowerCase(Locale.ROOT), stored));
  }

  void strays(Strays strays, Severity severity) {
    String marks = strays.marks().stream().map(Sql::literal).collect(Collectors.joining(", "));
    boolean holds = severity == Severity.HOLD;
    all.add(
        Finding.of(
            load,
            "marks_among_values",
            severity,
            "The column '%s' is text, because it has %s among its numbers or dates.%s"
                .formatted(
                    strays.column(),
                    marks,
                    holds ? " As the order_by, it would put 9 after 10." : ""),
            "If that means null, set from.nulls to [%s]%s. If the column is text, declare it as varchar in 'columns'."
                .formatted(marks, holds ? "" : " and run `weir load --reload`")));
  }

  void negatives(String column, String example) {
    all.add(
        Finding.of(
            load,
            "unread_negatives",
            Severity.WARN,
            "The column '%s' is text, because it has values such as %s among its numbers."
                .formatted(column, Sql.literal(example)),
            "If those are negative, have them sent with a minus in front and run `weir load --reload`, or convert them in a model. If the column is text, declare it as varchar in 'columns'."));
  }

  /** What a rule has found in a delivery. */
  void broke(Finding found, Delivery delivery) {
    String hint =
        found.holds()
            ? "Mend the data or the rule. `weir approve` loads the other rows and puts these in quarantine; `weir reject` passes the delivery over."
            : found.query() == null ? null : "After a fix, `weir replay` takes them through again.";
    all.add(
        new Finding(
            load,
            found.check(),
            found.severity(),
            delivery.name() + ": " + found.message(),
            found.examples(),
            found.query(),
            found.holds() ? delivery : null,
            hint));
  }

  /** What a source has found itself. */
  void noticed(Delivery delivery, String check, Severity severity, String message, String hint) {
    if (severity == Severity.HOLD) {
      hold(check, delivery, message, hint);
    } else {
      all.add(Finding.of(load, check, severity, message, null));
    }
  }

  void unbalanced(Ledger ledger) {
    hold(
        LEDGER,
        null,
        "The ledger does not balance: %d rows were read, and %d are accounted for."
            .formatted(ledger.read(), ledger.accounted()),
        "See that 'where' gives the same answer each time. If it does, this is a bug in Weir.");
  }

  private void hold(String check, @Nullable Delivery delivery, String message, String hint) {
    all.add(new Finding(load, check, Severity.HOLD, message, Rows.NONE, null, delivery, hint));
  }

  private static String columns(List<String> names) {
    return Phrases.plural(names.size(), "column")
        + " "
        + names.stream().map(name -> "'" + name + "'").collect(Collectors.joining(", "));
  }

  private static String shellWord(String text) {
    return text.matches("[\\w=.-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
