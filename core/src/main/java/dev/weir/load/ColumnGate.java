package dev.weir.load;

import static dev.weir.load.rows.DeliveredNames.fold;

import dev.weir.base.Decision;
import dev.weir.base.Finding.Delivery;
import dev.weir.base.PiiTag;
import dev.weir.load.LoadColumns.Difference;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.LoadDefinition.OnSchemaChange;
import dev.weir.project.loads.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Lets a delivery in if it has the expected columns, or if its change of them is allowed. */
record ColumnGate(LoadColumns columns, LoadDefinition load, Answers answers, Findings findings) {

  /** The slots of the header's columns. Empty if the delivery is held. */
  Optional<List<Integer>> admit(Delivery delivery, List<String> header) {
    Difference difference = columns.compare(header);
    if (difference.isEmpty()) {
      return Optional.of(columns.admit(header));
    }
    Optional<Decision> approval = answers.approval(delivery, Findings.COLUMNS_CHANGED);
    if (approval.isPresent()) {
      Map<String, String> renames = new TreeMap<>(approval.get().renames());
      Optional<String> mistake = mistakeIn(renames, difference);
      if (mistake.isPresent()) {
        findings.columnsChanged(delivery, difference, mistake.get());
        return Optional.empty();
      }
      if (holdsAsPersonal(delivery, difference, renames)) {
        return Optional.empty();
      }
      renames.forEach(
          (old, now) ->
              spelling(old, difference.missing())
                  .ifPresent(
                      missing ->
                          spelling(now, columns.compare(header).added())
                              .ifPresent(added -> columns.rename(missing, added))));
      columns.makeOptional(columns.compare(header).missing());
      return Optional.of(columns.admit(header));
    }
    if (load.leniency().onSchemaChange() == OnSchemaChange.ADD && difference.missing().isEmpty()) {
      List<Integer> slots = columns.admit(header);
      columns.makeOptional(difference.added());
      return Optional.of(slots);
    }
    if (!holdsAsPersonal(delivery, difference, Map.of())) {
      findings.columnsChanged(delivery, difference, "");
    }
    return Optional.empty();
  }

  /**
   * A new column may be a missing personal one under another name. Added as it is, it would be
   * stored with no mask and bring forgotten people back, so someone has to say what it is.
   */
  private boolean holdsAsPersonal(
      Delivery delivery, Difference difference, Map<String, String> renames) {
    List<String> guarded =
        load.pii().tags().stream()
            .filter(tag -> tag.mask() != null || tag.subject() != null)
            .map(tag -> columns.renamed(tag.column()).orElse(tag.column()))
            .toList();
    List<String> renamed = List.copyOf(renames.keySet());
    List<String> explained =
        Stream.of(
                renames.values().stream(),
                load.pii().tags().stream().map(PiiTag::column),
                load.columns().stream().map(Setting::key))
            .flatMap(names -> names)
            .toList();
    Optional<String> personal =
        difference.missing().stream()
            .filter(name -> spelling(name, guarded).isPresent())
            .filter(name -> spelling(name, renamed).isEmpty())
            .findFirst();
    Optional<String> unknown =
        difference.added().stream().filter(name -> spelling(name, explained).isEmpty()).findFirst();
    if (personal.isEmpty() || unknown.isEmpty()) {
      return false;
    }
    findings.personalColumnMissing(delivery, difference, personal.get(), unknown.get());
    return true;
  }

  /**
   * One approval covers all of a run's deliveries, so a rename that names no column of this one is
   * meant for another. One that touches the difference without going from a missing column to a new
   * one is a slip, and would split a column in two.
   */
  private static Optional<String> mistakeIn(Map<String, String> renames, Difference difference) {
    List<String> changed = new ArrayList<>(difference.missing());
    changed.addAll(difference.added());
    for (Map.Entry<String, String> rename : renames.entrySet()) {
      boolean fits =
          spelling(rename.getKey(), difference.missing()).isPresent()
              && spelling(rename.getValue(), difference.added()).isPresent();
      if (!fits
          && (spelling(rename.getKey(), changed).isPresent()
              || spelling(rename.getValue(), changed).isPresent())) {
        return Optional.of(" The approved rename " + rename + " does not fit that.");
      }
    }
    return Optional.empty();
  }

  private static Optional<String> spelling(String name, List<String> among) {
    return among.stream().filter(each -> fold(each).equals(fold(name))).findFirst();
  }
}
