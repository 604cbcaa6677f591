package dev.weir.ops.forget;

import dev.weir.base.EngineKind;
import dev.weir.base.RelationName;
import dev.weir.engine.Column;
import dev.weir.engine.lineage.ColumnLineage;
import dev.weir.engine.lineage.Edge;
import dev.weir.engine.lineage.Influence;
import dev.weir.engine.lineage.QueryLineage;
import dev.weir.lake.LakeTable;
import dev.weir.lake.LakeView;
import dev.weir.lake.Lenders;
import dev.weir.lake.Provenance;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import dev.weir.ops.forget.Recipes.Recipe;
import dev.weir.ops.forget.Roles.Role;
import dev.weir.project.manifest.SqlNode;
import dev.weir.write.Keying;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.stream.Stream;
import org.apache.iceberg.types.Types.NestedField;

/** Which tables an erasure concerns, and what their columns mean for it in each version. */
final class Scope {
  private final Inventory inventory;
  private final Recipes recipes;
  private final Tags tags;
  private final Bench bench;
  private final SortedSet<String> blanked = Roles.names();
  private final Map<RelationName, List<StoredTable>> byName = new HashMap<>();
  private final Set<StoredTable> concerned = new LinkedHashSet<>();
  private final Map<Version, Roles> roles = new HashMap<>();

  Scope(Inventory inventory, Recipes recipes, Tags tags, Bench bench, List<String> columns) {
    this.inventory = inventory;
    this.recipes = recipes;
    this.tags = tags;
    this.bench = bench;
    blanked.addAll(columns);
    for (StoredTable table : inventory.tables()) {
      table
          .names()
          .forEach(name -> byName.computeIfAbsent(name, any -> new ArrayList<>()).add(table));
    }
    Set<StoredTable> ordered = new LinkedHashSet<>();
    Set<StoredTable> entered = new HashSet<>();
    inventory.tables().forEach(table -> order(table, entered, ordered));
    int before;
    do {
      before = concerned.size();
      ordered.stream()
          .filter(
              table ->
                  isTagged(table)
                      || isStranger(table)
                      || sources(table).anyMatch(concerned::contains))
          .forEach(concerned::add);
    } while (concerned.size() > before);
    ordered.retainAll(concerned);
    concerned.clear();
    concerned.addAll(ordered);
    concerned.forEach(StoredTable::includeListedSnapshots);
  }

  private void order(StoredTable table, Set<StoredTable> entered, Set<StoredTable> ordered) {
    if (entered.add(table)) {
      sources(table).forEach(source -> order(source, entered, ordered));
      ordered.add(table);
    }
  }

  /** Each after those that it is made from. */
  Set<StoredTable> tables() {
    return concerned;
  }

  Tags tags() {
    return tags;
  }

  /** The other tables that a table's rows may come from. */
  Stream<StoredTable> sources(StoredTable table) {
    return recipes.inputs(table).stream()
        .flatMap(name -> byName.getOrDefault(name, List.of()).stream())
        .filter(source -> !source.equals(table));
  }

  boolean isTagged(StoredTable table) {
    return !keysOf(table).isEmpty();
  }

  /** Whether a hook, a macro or another program made a table, so that nothing tells from what. */
  boolean isStranger(StoredTable table) {
    return Recipes.principal(table).equals(table.name())
        && recipes.node(table.name()).filter(SqlNode.class::isInstance).isEmpty()
        && table.versions().stream()
            .allMatch(version -> version.table().provenance().equals(Provenance.NONE));
  }

  /** The names under which a table's own tags, or those of the table that it is beside, know it. */
  SortedSet<String> keysOf(StoredTable table) {
    SortedSet<String> keys = tags.keysOf(Recipes.principal(table));
    table.names().forEach(name -> keys.addAll(tags.keysOf(name)));
    return keys;
  }

  Roles of(Version version) {
    Roles known = roles.get(version);
    if (known != null) {
      return known;
    }
    Roles found = Roles.none();
    // A table may read itself, and then finds what is known so far.
    roles.put(version, found);
    StoredTable table = version.owner();
    if (!concerned.contains(table)) {
      return found;
    }
    List<Column> columns = bench.columns(version.table());
    Optional<Recipe> recipe = recipes.written(version);
    if (recipe.isEmpty() && table.inputs().isEmpty()) {
      recipe = recipes.complete(table);
    }
    recipe.ifPresent(
        query -> found.include(ofQuery(query.sql(), query.engine(), query.scene(), columns)));
    if (version.worlds().isEmpty()) {
      found.include(of(table.newest()));
    }
    if (Recipes.isQuarantine(table)) {
      found.personal().add(Sieve.RECORD);
      found.added().remove(Sieve.RECORD);
    }
    if (isStranger(table)) {
      columns.forEach(column -> found.assign(column.name(), Role.MIXED));
    }
    if (isTagged(table)) {
      addTags(found, sameFields(version, keysOf(table)), sameFields(version, blanked), columns);
    }
    for (String column :
        Keying.of(version.first().world(), version.table().name())
            .map(Keying::track)
            .orElse(List.of())) {
      addPrevious(found, column);
    }
    return found;
  }

  private void addPrevious(Roles found, String column) {
    String previous = Keying.previous(column);
    if (found.naming().containsKey(column)) {
      found.naming().put(previous, Role.PICKED);
    }
    if (found.blanked().contains(column)) {
      found.blanked().add(previous);
    }
  }

  /** Some names, and those that the same fields had in a version, before a rename. */
  private static Set<String> sameFields(Version version, Set<String> names) {
    Set<String> all = Roles.names();
    all.addAll(names);
    for (NestedField field : version.owner().newest().last().table().schema().columns()) {
      if (names.contains(field.name())) {
        Stream.ofNullable(version.table().schema().findColumnName(field.fieldId()))
            .forEach(all::add);
      }
    }
    return all;
  }

  private static void addTags(
      Roles found, Set<String> keys, Set<String> blanks, List<Column> columns) {
    for (Column column : columns) {
      if (keys.contains(column.name())) {
        found.assign(column.name(), Role.KEY);
      }
      if (blanks.contains(column.name())) {
        found.blanked().add(column.name());
      }
      if (!column.type().matches("DATE|TIMESTAMP.*|BOOLEAN")) {
        found.personal().add(column.name());
      }
    }
  }

  private Roles of(RelationName name, Relations scene) {
    Relation relation = Lenders.without(scene).find(name).orElse(null);
    if (relation instanceof LakeView view) {
      List<Column> columns = bench.columns(view);
      Roles found =
          ofQuery(view.sql(), view.engine(), new Scene(scene, Map.of(), Set.of(name)), columns);
      if (!tags.keysOf(name).isEmpty()) {
        addTags(found, tags.keysOf(name), blanked, columns);
      }
      return found;
    }
    return relation instanceof LakeTable table ? of(inventory.versionOf(table)) : Roles.none();
  }

  private Roles ofQuery(String sql, EngineKind engine, Relations scene, List<Column> columns) {
    QueryLineage lineage = bench.lineage(sql, engine, scene);
    Map<RelationName, Roles> inputs = new HashMap<>();
    lineage.relations().forEach(name -> inputs.put(name, of(name, scene)));
    Roles found = Roles.none();
    for (Column column : columns) {
      lineage
          .column(column.name())
          .ifPresentOrElse(
              origin -> inherit(found, column, origin, inputs),
              () -> found.added().add(column.name()));
    }
    return found;
  }

  private static void inherit(
      Roles found, Column column, ColumnLineage origin, Map<RelationName, Roles> inputs) {
    String name = column.name();
    if (origin.varies()) {
      found.varying().add(name);
    }
    if (origin.unknown() != null) {
      for (Roles input : inputs.values()) {
        found.assign(name, Role.MIXED);
        found.personal().add(name);
        if (input.blanked().contains(name)) {
          found.blanked().add(name);
        }
      }
    }
    for (Edge edge : origin.sources()) {
      Roles input = inputs.getOrDefault(edge.column().relation(), Roles.none());
      String source = edge.column().name();
      Influence influence = edge.influence();
      if (!influence.carriesValue()) {
        continue;
      }
      Optional.ofNullable(input.naming().get(source))
          .flatMap(role -> after(role, influence, origin))
          .ifPresent(role -> found.assign(name, role));
      boolean isTotal = influence == Influence.AGGREGATED && !Roles.holdsText(column);
      if (input.personal().contains(source) && !isTotal) {
        found.personal().add(name);
      }
      if (input.blanked().contains(source) && !isTotal) {
        found.blanked().add(name);
      }
    }
  }

  /** The role of a column that is made from one with a role. */
  private static Optional<Role> after(Role role, Influence influence, ColumnLineage origin) {
    boolean isWindowed =
        origin.sources().stream().anyMatch(edge -> edge.influence() == Influence.WINDOW);
    if (influence == Influence.AGGREGATED) {
      return Optional.empty();
    }
    if (role == Role.PICKED || influence == Influence.PICKED || isWindowed) {
      return influence == Influence.TRANSFORMED ? Optional.empty() : Optional.of(Role.PICKED);
    }
    if (influence != Influence.TRANSFORMED) {
      return Optional.of(role);
    }
    boolean isAlone = origin.sources().stream().map(Edge::column).distinct().count() == 1;
    return Optional.of(isAlone && role != Role.MIXED ? Role.HASHED : Role.MIXED);
  }
}
