package dev.weir.server.catalog;

import dev.weir.base.PiiTag;
import dev.weir.base.RelationName;
import dev.weir.base.WeirException;
import dev.weir.engine.Column;
import dev.weir.engine.types.StoredColumns;
import dev.weir.lake.LakeTable;
import dev.weir.lake.PiiTags;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import dev.weir.lake.Writes;
import dev.weir.lake.usage.TableBytes;
import dev.weir.write.Companions;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the catalog needs of each relation's metadata, which is read again only once it changes. */
final class Shelf {
  static final Shelf EMPTY = new Shelf(Map.of());

  private final Map<RelationName, Facts> facts;

  /** It keeps nothing of the lake that it was read from, so that lake may close. */
  record Facts(
      String token,
      String dataVersion,
      boolean isTable,
      @Nullable Long rows,
      long bytes,
      @Nullable Instant changedAt,
      List<Column> columns,
      List<PiiTag> tags,
      Map<RelationName, String> inputs,
      @Nullable String problem) {}

  private Shelf(Map<RelationName, Facts> facts) {
    this.facts = facts;
  }

  /** The shelf of a later version of the lake. */
  Shelf at(Relations version, Writes writes) {
    Map<RelationName, Facts> next = new HashMap<>();
    for (RelationName name : version.names()) {
      Relation relation = version.find(name).orElseThrow();
      Facts known = facts.get(name);
      boolean stands =
          known != null && known.problem() == null && known.token().equals(relation.token());
      next.put(name, stands ? known : read(relation, writes));
    }
    return new Shelf(next);
  }

  /** One table that cannot be read leaves the others in the catalog. */
  private static Facts read(Relation relation, Writes writes) {
    LakeTable table = relation instanceof LakeTable stored ? stored : null;
    try {
      List<Writes.Entry> versions = TableVersions.of(relation.name(), writes, 1);
      return new Facts(
          relation.token(),
          relation.dataVersion(),
          table != null,
          table == null || table.rowCount().isEmpty() ? null : table.rowCount().getAsLong(),
          table == null ? 0 : TableBytes.stored(table.table()),
          versions.isEmpty() ? snapshotTime(table) : versions.get(0).time(),
          StoredColumns.of(relation.schema(), relation.properties()),
          PiiTags.of(relation),
          table == null ? Map.of() : relation.provenance().inputs(),
          null);
    } catch (WeirException failure) {
      return new Facts(
          relation.token(),
          "",
          table != null,
          null,
          0,
          null,
          List.of(),
          List.of(),
          Map.of(),
          failure.problem().message());
    }
  }

  /** For a table whose commit has expired, or that another program wrote. */
  private static @Nullable Instant snapshotTime(@Nullable LakeTable table) {
    return Optional.ofNullable(table)
        .map(stored -> stored.table().currentSnapshot())
        .map(snapshot -> Instant.ofEpochMilli(snapshot.timestampMillis()))
        .orElse(null);
  }

  boolean isWhole() {
    return facts.values().stream().allMatch(each -> each.problem() == null);
  }

  Optional<Facts> find(RelationName name) {
    return Optional.ofNullable(facts.get(name));
  }

  TableEntry.@Nullable Stored stored(RelationName name) {
    Facts own = facts.get(name);
    if (own == null) {
      return null;
    }
    long companions =
        Companions.of(name).stream()
            .flatMap(each -> find(each).stream())
            .mapToLong(Facts::bytes)
            .sum();
    List<RelationName> moved =
        own.inputs().keySet().stream()
            .filter(input -> !input.equals(name))
            .filter(
                input ->
                    !Objects.equals(
                        own.inputs().get(input), find(input).map(Facts::dataVersion).orElse(null)))
            .toList();
    return new TableEntry.Stored(
        own.isTable(),
        own.rows(),
        own.bytes() + companions,
        own.changedAt(),
        find(name.quarantine()).map(Facts::rows).orElse(0L),
        moved,
        own.problem());
  }
}
