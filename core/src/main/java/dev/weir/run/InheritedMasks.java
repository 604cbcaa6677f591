package dev.weir.run;

import dev.weir.base.EngineKind;
import dev.weir.base.Json;
import dev.weir.base.Mask;
import dev.weir.base.PiiTag;
import dev.weir.base.RelationName;
import dev.weir.engine.Session;
import dev.weir.engine.lineage.ColumnLineage;
import dev.weir.engine.lineage.ColumnName;
import dev.weir.engine.lineage.Edge;
import dev.weir.engine.lineage.Influence;
import dev.weir.lake.LakeTable;
import dev.weir.lake.PiiTags;
import dev.weir.lake.Relation;
import dev.weir.lake.Stage;
import dev.weir.model.lineage.Lineage;
import dev.weir.write.Annotations;
import dev.weir.write.KeyedTable;
import dev.weir.write.StoredMasks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.iceberg.types.Type.TypeID;
import org.apache.iceberg.types.Types.NestedField;

/**
 * Carries a new mask down to a model or a snapshot that keeps rows with a copy of the column. They
 * would otherwise hold the raw values for good, and a raw key would not match its token.
 */
record InheritedMasks(Session session, Stage stage, RelationName table) {
  /** JSON of the masks above that the table's rows are known to be under. */
  private static final String PROPERTY = "pii.inherited";

  /** JSON of the lake's masked columns that a table of Spark's has been held against. */
  private static final String SEEN_PROPERTY = "pii.masks-seen";

  /**
   * Masks the stored copies of columns whose masks are newer than the rows.
   *
   * @return what was done, if anything
   */
  Optional<String> apply() {
    LakeTable stored = stage.findTable(table).orElseThrow();
    String noted = stored.properties().get(PROPERTY);
    SortedMap<String, Mask> known =
        PiiTag.masks(noted == null ? List.of() : List.of(Json.read(noted, PiiTag[].class)));
    SortedMap<String, Mask> added = above(stored);
    added.entrySet().removeIf(entry -> entry.getValue() == known.get(entry.getKey()));
    if (added.isEmpty()) {
      return Optional.empty();
    }
    KeyedTable.alter(session, stage, table, List.of(StoredMasks.masking(added, session.dialect())));
    known.putAll(added);
    note(known);
    return new StoredMasks(table, added, new TreeMap<>()).effect();
  }

  /** For a table that was just written whole, and so from values that are masked already. */
  void acknowledge() {
    stage.findTable(table).ifPresent(built -> note(above(built)));
    unfollowed();
  }

  /**
   * The columns of a table of Spark's that may be copies of one with a new mask, for all that its
   * SQL tells. They are given once for each such mask.
   */
  List<String> unfollowed() {
    LakeTable stored = stage.findTable(table).orElse(null);
    if (stored == null || stored.provenance().writtenFor() == EngineKind.DUCKDB) {
      return List.of();
    }
    SortedSet<String> seen =
        new TreeSet<>(
            List.of(
                Json.read(stored.properties().getOrDefault(SEEN_PROPERTY, "[]"), String[].class)));
    Lineage lineage = Lineage.ofLake(session, stage);
    List<ColumnName> fresh = new ArrayList<>();
    for (RelationName name : stage.names()) {
      PiiTag.masks(PiiTags.of(stage.find(name).orElseThrow())).keySet().stream()
          .map(column -> new ColumnName(name, column))
          .filter(column -> seen.add(column.toString()))
          .forEach(fresh::add);
    }
    if (fresh.isEmpty()) {
      return List.of();
    }
    Annotations.setProperty(stage, table, SEEN_PROPERTY, Json.write(seen));
    return lineage.spread(fresh).unknown().stream()
        .filter(column -> column.relation().equals(table))
        .map(ColumnName::name)
        .toList();
  }

  private void note(SortedMap<String, Mask> masks) {
    List<PiiTag> tags =
        masks.entrySet().stream()
            .map(entry -> new PiiTag(entry.getKey(), null, entry.getValue()))
            .toList();
    Annotations.setProperty(stage, table, PROPERTY, tags.isEmpty() ? null : Json.write(tags));
  }

  private SortedMap<String, Mask> above(LakeTable stored) {
    Lineage lineage = Lineage.ofLake(session, stage);
    SortedMap<String, Mask> masks = new TreeMap<>();
    for (NestedField field : stored.schema().columns()) {
      new Search(lineage, stage, field.type().typeId() == TypeID.STRING, new HashMap<>())
          .ofSources(new ColumnName(table, field.name()))
          .ifPresent(mask -> masks.put(field.name(), mask));
    }
    return masks;
  }

  /**
   * Looks upstream of one column for the mask that all of its values have.
   *
   * @param isText whether the column is text, which a cast leaves as it is
   */
  private record Search(
      Lineage lineage, Stage stage, boolean isText, Map<ColumnName, Optional<Mask>> seen) {
    Optional<Mask> ofSources(ColumnName column) {
      ColumnLineage origin = lineage.find(column).orElse(null);
      if (origin == null || origin.unknown() != null) {
        return Optional.empty();
      }
      List<Optional<Mask>> masks =
          origin.sources().stream()
              .filter(edge -> edge.influence().isDirect() && !edge.column().equals(column))
              .map(edge -> isCopy(edge) ? of(edge.column()) : Optional.<Mask>empty())
              .distinct()
              .toList();
      return masks.size() == 1 ? masks.get(0) : Optional.empty();
    }

    private boolean isCopy(Edge edge) {
      Influence influence = edge.influence();
      return influence == Influence.COPIED
          || influence == Influence.PICKED
          || (influence == Influence.CAST && isText);
    }

    private Optional<Mask> of(ColumnName column) {
      // A column that is reached again on its own way up has no mask to give.
      Optional<Mask> known = seen.putIfAbsent(column, Optional.empty());
      Relation relation = stage.find(column.relation()).orElse(null);
      if (known != null || relation == null) {
        return known == null ? Optional.empty() : known;
      }
      Optional<Mask> mask =
          Optional.ofNullable(PiiTag.masks(PiiTags.of(relation)).get(column.name()))
              .or(() -> isBehind(relation) ? Optional.empty() : ofSources(column));
      seen.put(column, mask);
      return mask;
    }

    /** A table that was built from earlier rows of its inputs may still hand on raw values. */
    private boolean isBehind(Relation relation) {
      return relation instanceof LakeTable
          && relation.provenance().inputs().entrySet().stream()
              .filter(input -> !input.getKey().equals(relation.name()))
              .anyMatch(
                  input ->
                      stage
                          .findTable(input.getKey())
                          .filter(now -> !now.dataVersion().equals(input.getValue()))
                          .isPresent());
    }
  }
}
