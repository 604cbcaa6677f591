package dev.weir.lake.rest;

import dev.weir.lake.database.CatalogEntry;
import dev.weir.lake.database.Database;
import dev.weir.lake.iceberg.Kind;
import dev.weir.lake.warehouse.Warehouse;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What other engines have done in the catalog.
 *
 * @param rows what the lake knew before it looked
 * @param moved the names that stand for something else now, or for nothing
 */
record Survey(SortedMap<Name, Served> rows, SortedMap<Name, Optional<Head>> moved) {
  /**
   * Looks at every relation. One that the lake knows is gone only if a direct request says so. A
   * catalog may serve many stores, and what lies out of the warehouse's reach is no part of the
   * lake.
   */
  static Survey ofAll(RestCatalog catalog, SortedMap<Name, Served> rows, Warehouse warehouse) {
    SortedMap<Name, Kind> names =
        catalog.list(
            rows.values().stream()
                .filter(row -> row.stamp() != null)
                .map(row -> row.name().namespace())
                .toList());
    rows.forEach((name, row) -> names.putIfAbsent(name, row.kind()));
    SortedMap<Name, Optional<Head>> moved = new TreeMap<>(of(catalog, rows, names).moved);
    moved
        .entrySet()
        .removeIf(
            each ->
                !rows.containsKey(each.getKey())
                    && each.getValue().filter(head -> !warehouse.reaches(head.file())).isPresent());
    return new Survey(rows, moved);
  }

  static Survey of(RestCatalog catalog, SortedMap<Name, Served> rows, Set<Name> names) {
    SortedMap<Name, Kind> kinds = new TreeMap<>();
    names.forEach(
        name -> kinds.put(name, rows.containsKey(name) ? rows.get(name).kind() : Kind.TABLE));
    return of(catalog, rows, kinds);
  }

  /** Writes it into the lake's own catalog, as if they had done it there. Give it a transaction. */
  void store(Database database) {
    Map<String, String> stamps = new HashMap<>();
    rows.values().stream()
        .filter(row -> row.stamp() != null)
        .forEach(row -> stamps.put(row.uuid(), row.stamp()));
    moved.forEach(
        (name, found) -> {
          CatalogEntry.delete(database, name.namespace(), name.name());
          Served.delete(database, name);
          found.ifPresent(
              head -> {
                name.entry(head.kind(), head.file()).insert(database, null);
                new Served(
                        name,
                        head.kind(),
                        head.file(),
                        head.file(),
                        head.uuid(),
                        stamps.get(head.uuid()))
                    .store(database);
              });
        });
  }

  private static Survey of(
      RestCatalog catalog, SortedMap<Name, Served> rows, SortedMap<Name, Kind> names) {
    NavigableMap<Name, Optional<Head>> moved = new TreeMap<>();
    catalog
        .each(names.entrySet(), named -> look(catalog, named.getKey(), named.getValue(), rows))
        .forEach(moved::putAll);
    return new Survey(rows, moved);
  }

  /** What this user may not see, or what is no Iceberg table, stays as the lake knows it. */
  private static Map<Name, Optional<Head>> look(
      RestCatalog catalog, Name name, Kind kind, Map<Name, Served> rows) {
    try {
      Optional<Head> head = catalog.head(name, kind);
      return Served.agrees(rows.get(name), head) ? Map.of() : Map.of(name, head);
    } catch (Refusal refusal) {
      if (refusal.isDefinite() && refusal.status() != Refusal.UNAUTHORIZED) {
        return Map.of();
      }
      throw refusal;
    }
  }
}
