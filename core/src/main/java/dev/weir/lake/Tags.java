package dev.weir.lake;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.lake.audit.AuditEntry;
import dev.weir.lake.audit.AuditLog;
import dev.weir.lake.database.Database;
import dev.weir.lake.iceberg.Grafts;
import dev.weir.lake.iceberg.TableState;
import dev.weir.lake.refs.Commit;
import dev.weir.lake.refs.Line;
import dev.weir.lake.refs.Names;
import dev.weir.lake.refs.Refs;
import dev.weir.lake.refs.Tag;
import dev.weir.lake.tree.TreeFiles;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;

/**
 * Sets and drops tags. A tag on a state of main is also an Iceberg tag on each table that main
 * still has. The metadata is written while the catalog is held, so no build can come between.
 */
public final class Tags {
  private final Database database;
  private final Catalog main;
  private final Refs refs;

  Tags(Database database, Catalog main) {
    this.database = database;
    this.main = main;
    this.refs = new Refs(database);
  }

  /** A tag that was set or dropped, and the tables on which other engines see that. */
  public record Outcome(Tag tag, List<RelationName> tables) {}

  public Outcome create(String name, LakeVersion state, String user) {
    Names.requireValid(name);
    return database.writeAndGet(
        () -> {
          Names.requireFree(name, refs);
          Commit commit = main.commitOf(state.state());
          Tag tag = new Tag(name, commit.id(), user, Instant.now());
          database.execute(
              "INSERT INTO weir_tags (name, commit_id, created_by, created_at) VALUES (?, ?, ?, ?)",
              name,
              tag.commit(),
              user,
              tag.createdAt().toString());
          audit(AuditEntry.Action.TAGGED, tag, user);
          return new Outcome(
              tag, commit.line() == Line.MAIN.id() ? show(name, commit.id()) : List.of());
        });
  }

  public Outcome drop(String name, String user) {
    return database.writeAndGet(
        () -> {
          Tag tag = refs.tag(name);
          database.execute("DELETE FROM weir_tags WHERE name = ?", name);
          audit(AuditEntry.Action.DROPPED_TAG, tag, user);
          return new Outcome(tag, amend(table -> untagged(table.metadata().current(), name)));
        });
  }

  private static TableMetadata untagged(TableMetadata table, String name) {
    SnapshotRef ref = table.ref(name);
    return ref != null && ref.isTag()
        ? TableMetadata.buildFrom(table).removeRef(name).build()
        : table;
  }

  private List<RelationName> show(String name, long commit) {
    Map<String, TableMetadata> then = tablesAt(commit);
    return amend(
        table -> {
          if (then.containsKey(table.identity()) && table.metadata().current().ref(name) != null) {
            throw Problem.of(
                    ErrorCode.DUPLICATE_NAME,
                    "The table %s already has an Iceberg branch or tag '%s'.",
                    table.name(),
                    name)
                .withHint("Choose another name, or drop that one with the engine that made it.")
                .toException();
          }
          return tagged(table.metadata().current(), name, then);
        });
  }

  /**
   * Brings up to date the tags of tables that have just returned to main, inside the caller's
   * transaction. Only the audit log tells a dropped tag of Weir's from another engine's own.
   */
  void catchUp(Set<RelationName> returned) {
    Set<String> everSet = new TreeSet<>();
    new AuditLog(database)
        .list(AuditEntry.Action.TAGGED)
        .forEach(entry -> everSet.add(entry.detail()));
    SortedMap<String, Map<String, TableMetadata>> standing = new TreeMap<>();
    for (Tag tag : refs.tags()) {
      if (refs.findCommit(tag.commit()).orElseThrow().line() == Line.MAIN.id()) {
        standing.put(tag.name(), tablesAt(tag.commit()));
      }
    }
    amend(
        table -> {
          TableMetadata next = table.metadata().current();
          if (returned.contains(table.name())) {
            for (String name : everSet) {
              next = tagged(untagged(next, name), name, standing.getOrDefault(name, Map.of()));
            }
          }
          return next.refs().equals(table.metadata().current().refs())
              ? table.metadata().current()
              : next;
        });
  }

  private static TableMetadata tagged(
      TableMetadata table, String name, Map<String, TableMetadata> then) {
    TableMetadata source = then.get(table.uuid());
    return source == null || source.currentSnapshot() == null
        ? table
        : Grafts.tagged(table, name, source, source.currentSnapshot().snapshotId());
  }

  /** By UUID, which a rename keeps and a new table of the same name does not. */
  private Map<String, TableMetadata> tablesAt(long commit) {
    Map<String, TableMetadata> then = new HashMap<>();
    for (LakeTable table : tables(new LakeVersion(main, main.at(commit)))) {
      then.put(table.identity(), table.metadata().current());
    }
    return then;
  }

  /** Gives main's tables new metadata, in one commit, and names those that it changed. */
  private List<RelationName> amend(Function<LakeTable, TableMetadata> change) {
    CatalogState now = main.current();
    SortedMap<LakeTable, TableMetadata> changed =
        new TreeMap<>(Comparator.comparing(LakeTable::name));
    for (LakeTable table : tables(new LakeVersion(main, now))) {
      TableMetadata next = change.apply(table);
      if (!next.equals(table.metadata().current())) {
        changed.put(table, next);
      }
    }
    if (changed.isEmpty()) {
      return List.of();
    }
    long commit = main.appendCommit(now, "", Instant.now());
    TreeFiles files = new TreeFiles(main.warehouse());
    changed.forEach(
        (table, next) -> {
          String file =
              files.write(
                  new TableState(null, next), Objects.requireNonNull(table.content().file()));
          main.amend(commit, now, table.name(), file);
        });
    files.sync();
    return changed.keySet().stream().map(LakeTable::name).toList();
  }

  /** Tables that only other engines have written are theirs, and get no tag. */
  private static List<LakeTable> tables(LakeVersion version) {
    return Tidying.ownTables(version).stream()
        .filter(table -> table.metadata().current().formatVersion() == TableState.FORMAT_VERSION)
        .toList();
  }

  private void audit(AuditEntry.Action action, Tag tag, String user) {
    Optional<Commit> commit = refs.findCommit(tag.commit());
    String branch = commit.flatMap(found -> refs.findLine(found.line())).map(Line::name).orElse("");
    new AuditLog(database)
        .append(new AuditEntry(Instant.now(), user, action, branch, null, tag.name()));
  }
}
