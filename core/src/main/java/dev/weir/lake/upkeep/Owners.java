package dev.weir.lake.upkeep;

import dev.weir.base.RelationName;
import dev.weir.lake.database.Database;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** Which projects and targets have built each name, so that one never prunes another's. */
public final class Owners {
  private final Database database;

  /** A project under one target. */
  public record Owner(String project, String target) {}

  Owners(Database database) {
    this.database = database;
  }

  /** Notes that an owner builds some names. It writes only if that is news. */
  public void claim(Owner owner, Set<RelationName> names) {
    Set<RelationName> fresh = new TreeSet<>(names);
    database
        .list(
            "SELECT namespace, name FROM weir_owners WHERE project = ? AND target = ?",
            row -> new RelationName(row.getString(1), row.getString(2)),
            owner.project(),
            owner.target())
        .forEach(fresh::remove);
    if (!fresh.isEmpty()) {
      each("INSERT INTO weir_owners VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING", owner, fresh);
    }
  }

  /** Notes that an owner no longer builds some names. */
  public void release(Owner owner, Collection<RelationName> names) {
    each(
        "DELETE FROM weir_owners WHERE project = ? AND target = ? AND lower(namespace) = lower(?) AND lower(name) = lower(?)",
        owner,
        names);
  }

  public SortedMap<RelationName, List<Owner>> all() {
    SortedMap<RelationName, List<Owner>> owners = new TreeMap<>();
    database
        .list(
            "SELECT project, target, namespace, name FROM weir_owners ORDER BY 1, 2",
            row ->
                Map.entry(
                    new RelationName(row.getString(3), row.getString(4)),
                    new Owner(row.getString(1), row.getString(2))))
        .forEach(
            entry ->
                owners
                    .computeIfAbsent(entry.getKey(), name -> new ArrayList<>())
                    .add(entry.getValue()));
    return owners;
  }

  private void each(String statement, Owner owner, Collection<RelationName> names) {
    database.write(
        () ->
            names.forEach(
                name ->
                    database.execute(
                        statement, owner.project(), owner.target(), name.schema(), name.name())));
  }
}
