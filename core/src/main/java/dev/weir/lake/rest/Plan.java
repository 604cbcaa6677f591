package dev.weir.lake.rest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.lake.iceberg.Kind;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What the catalog must do to have what a transaction of the lake has. It is stored, and each step
 * can be taken again.
 *
 * @param stamp what the tables carry once their changes have landed
 * @param leaving the names that no longer stand for what they did
 */
record Plan(
    String stamp,
    List<TableStep> tables,
    List<Drop> drops,
    List<ViewStep> views,
    List<Name> leaving) {
  /**
   * A table that is new, changed or renamed.
   *
   * @param at its name during the commit
   * @param to its name afterwards
   * @param file the lake's metadata file
   * @param creation makes it, without rows; JSON's null if it exists
   * @param change JSON's null if it is only renamed
   * @param interim what it is like after that change, if a second must follow
   * @param shape what it is like afterwards
   * @param stamp the one that it has afterwards
   */
  record TableStep(
      Name at,
      Name to,
      String uuid,
      String file,
      JsonNode creation,
      JsonNode change,
      @Nullable String interim,
      String shape,
      @Nullable String stamp) {
    boolean creates() {
      return !creation.isNull();
    }

    boolean changes() {
      return !change.isNull();
    }
  }

  /** A relation that goes, unless its name has come to stand for another. */
  record Drop(Name name, Kind kind, String uuid) {}

  /** A view that is new or changed. */
  record ViewStep(Name name, String file) {}

  /** Every name that the catalog may show in passing. */
  Set<Name> names() {
    Set<Name> names = new TreeSet<>(leaving);
    tables.forEach(
        step -> names.addAll(List.of(step.at, step.to, step.to.waitingPlace(step.uuid))));
    views.forEach(step -> names.add(step.name));
    return names;
  }

  /** The same without some tables, and without what would take or free their names. */
  Plan without(Set<Name> names) {
    return new Plan(
        stamp,
        tables.stream().filter(step -> !names.contains(step.to)).toList(),
        drops.stream().filter(drop -> !names.contains(drop.name)).toList(),
        views.stream().filter(step -> !names.contains(step.name)).toList(),
        leaving.stream().filter(name -> !names.contains(name)).toList());
  }
}
