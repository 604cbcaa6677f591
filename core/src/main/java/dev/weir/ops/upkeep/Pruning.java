package dev.weir.ops.upkeep;

import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.weir.base.RelationName;
import dev.weir.check.contract.StoredContract;
import dev.weir.lake.Lake;
import dev.weir.lake.LakeTable;
import dev.weir.lake.Provenance;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import dev.weir.lake.upkeep.Owners;
import dev.weir.load.Loader;
import dev.weir.project.Project;
import dev.weir.project.manifest.DataContract;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.RelationNode;
import dev.weir.run.Runner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import org.apache.iceberg.Snapshot;
import org.jspecify.annotations.Nullable;

/** Finds the relations that a project built under its target and no longer defines. */
public final class Pruning {
  private final Owners.Owner self;
  private final Relations lake;
  private final SortedMap<RelationName, List<Owners.Owner>> owners;
  private final Set<RelationName> defined = new HashSet<>();
  private final List<Entry> entries = new ArrayList<>();
  private final List<Spared> spared = new ArrayList<>();

  /**
   * A relation to drop.
   *
   * @param rows null for a view, and where only a scan could tell
   * @param irreplaceable whether no build could make its rows again
   * @param companions the tables that were kept beside it, and go with it
   * @param contract the name and version of the data contract that its readers still count on
   */
  public record Entry(
      @JsonSerialize(using = ToStringSerializer.class) RelationName table,
      @Nullable Long rows,
      boolean irreplaceable,
      @JsonSerialize(contentUsing = ToStringSerializer.class) List<RelationName> companions,
      @Nullable String contract) {}

  /** A relation that the project does not define, and that stays. */
  public record Spared(
      @JsonSerialize(using = ToStringSerializer.class) RelationName table, String reason) {}

  Pruning(Project project, Lake open) {
    this.self = Runner.owner(project);
    this.lake = open.current();
    this.owners = open.upkeep().owners().all();
    Manifest manifest = project.manifest();
    manifest.nodes().stream()
        .filter(node -> !(node instanceof Model model && model.isEphemeral()))
        .filter(node -> node instanceof RelationNode || node instanceof DataTest)
        .forEach(node -> define(node.definition()));
    manifest.inventory().disabled().forEach(node -> define(node.definition()));
    lake.names().stream().filter(name -> !defined.contains(name)).forEach(this::judge);
    entries.forEach(entry -> spared.removeIf(each -> entry.companions().contains(each.table())));
  }

  public List<Entry> entries() {
    return entries;
  }

  public List<Spared> spared() {
    return spared;
  }

  /** The names that the project has built and no longer defines, whether or not they exist. */
  List<RelationName> abandoned() {
    return owners.keySet().stream()
        .filter(name -> !defined.contains(name))
        .filter(name -> owners.getOrDefault(name, List.of()).contains(self))
        .toList();
  }

  private void define(Definition definition) {
    RelationName name = definition.address().relation();
    defined.add(name);
    defined.addAll(companions(name));
  }

  private List<RelationName> companions(RelationName name) {
    return Loader.relations(name).stream()
        .filter(each -> !each.equals(name) && !owners.containsKey(each))
        .filter(
            each -> lake.find(each).map(Relation::provenance).equals(Optional.of(Provenance.NONE)))
        .toList();
  }

  private void judge(RelationName name) {
    Relation relation = lake.find(name).orElseThrow();
    Optional<String> reason = reasonToSpare(name, relation.provenance());
    if (reason.isPresent()) {
      spared.add(new Spared(name, reason.get()));
      return;
    }
    List<RelationName> companions =
        companions(name).stream().filter(each -> !defined.contains(each)).toList();
    String contract =
        StoredContract.find(name, lake)
            .map(StoredContract::contract)
            .filter(published -> !published.retired())
            .map(DataContract::title)
            .orElse(null);
    if (relation instanceof LakeTable table) {
      Long rows = table.rowCount().isPresent() ? table.rowCount().getAsLong() : null;
      entries.add(new Entry(name, rows, isIrreplaceable(table), companions, contract));
    } else {
      entries.add(new Entry(name, null, false, companions, contract));
    }
  }

  private Optional<String> reasonToSpare(RelationName name, Provenance provenance) {
    List<Owners.Owner> builders = owners.getOrDefault(name, List.of());
    if (!builders.isEmpty()) {
      return builders.stream()
          .filter(owner -> !owner.equals(self))
          .findFirst()
          .map(
              other ->
                  "project '%s' builds it for target '%s'"
                      .formatted(other.project(), other.target()));
    }
    // It was last built before the lake noted owners, or by no node at all.
    if (provenance.target() == null && provenance.loadState() == null) {
      return Optional.of("no node built it");
    }
    if (provenance.target() != null && !self.target().equals(provenance.target())) {
      return Optional.of("target '%s' built it".formatted(provenance.target()));
    }
    boolean isShared =
        owners.values().stream()
            .flatMap(List::stream)
            .anyMatch(
                other ->
                    provenance.target() == null
                        ? !other.equals(self)
                        : !other.project().equals(self.project()));
    return isShared
        ? Optional.of("it may belong to another who shares the lake")
        : Optional.empty();
  }

  /** Loaded or imported rows, and those that several runs have added up. */
  private static boolean isIrreplaceable(LakeTable table) {
    Provenance provenance = table.provenance();
    Snapshot current = table.table().currentSnapshot();
    return provenance.loadState() != null
        || (provenance.compiledSql() == null && provenance.fingerprint() == null)
        || (current != null && current.parentId() != null);
  }
}
