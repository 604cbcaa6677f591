package dev.weir.lake.rest;

import dev.weir.base.RelationName;
import dev.weir.lake.database.CatalogEntry;
import dev.weir.lake.database.Database;
import dev.weir.lake.database.Mirror;
import dev.weir.lake.warehouse.Warehouse;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Shows a lake's state with what other engines have done in its REST catalog, and writes to
 * neither. Weir's own commits come from the state, so none is ever seen in part.
 */
final class RestReader implements Mirror {
  private final Database database;
  private final Warehouse warehouse;
  private final Supplier<RestCatalog> connecting;
  private @Nullable RestCatalog catalog;
  private Survey survey = new Survey(new TreeMap<>(), new TreeMap<>());

  /**
   * It connects only to look at tables, so the run history can be read while the catalog is down.
   */
  RestReader(Database database, Warehouse warehouse, Supplier<RestCatalog> connecting) {
    this.database = database;
    this.warehouse = warehouse;
    this.connecting = connecting;
  }

  @Override
  public <T> T write(Supplier<Done<T>> work) {
    throw new IllegalStateException("The lake was opened for reading");
  }

  @Override
  public TableMetadata announce(RelationName name, TableMetadata draft) {
    return draft;
  }

  @Override
  public void refresh() {
    if (catalog == null) {
      catalog = connecting.get();
    }
    survey = Survey.ofAll(catalog, Served.all(database), warehouse);
  }

  @Override
  public void refresh(Set<RelationName> names) {
    refresh();
  }

  @Override
  public void takeOver() {
    throw new IllegalStateException("The lake was opened for reading");
  }

  /**
   * A name that a Weir has touched since the survey began, or is at now, is as the state has it.
   */
  @Override
  public List<CatalogEntry> published(List<CatalogEntry> stored) {
    if (survey.moved().isEmpty()) {
      return stored;
    }
    SortedMap<Name, Served> rows = Served.all(database);
    Set<Name> busy = Pending.planIn(database).map(Plan::names).orElse(Set.of());
    SortedMap<Name, CatalogEntry> entries = new TreeMap<>();
    stored.forEach(entry -> entries.put(Name.of(entry), entry));
    survey
        .moved()
        .forEach(
            (name, found) -> {
              if (!busy.contains(name) && Objects.equals(rows.get(name), survey.rows().get(name))) {
                entries.remove(name);
                found.ifPresent(head -> entries.put(name, name.entry(head.kind(), head.file())));
              }
            });
    return List.copyOf(entries.values());
  }

  @Override
  public void close() {
    if (catalog != null) {
      catalog.close();
    }
  }
}
