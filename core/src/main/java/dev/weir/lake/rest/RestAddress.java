package dev.weir.lake.rest;

import dev.weir.lake.database.Database;
import dev.weir.lake.database.DatabaseAddress;
import dev.weir.lake.locks.LockSpace;
import dev.weir.lake.warehouse.Warehouse;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A REST catalog, and the database that holds the state of the lake that publishes to it. */
public record RestAddress(String url, RestOptions options, DatabaseAddress state)
    implements DatabaseAddress {
  public static DatabaseAddress of(String url, RestOptions options, DatabaseAddress state) {
    return new RestAddress(RestClient.requirePlain(url), options, state);
  }

  @Override
  public Optional<Path> file() {
    return state.file();
  }

  @Override
  public String identity() {
    return state.identity();
  }

  @Override
  public DatabaseAddress real() {
    return new RestAddress(url, options, state.real());
  }

  @Override
  public Database create() {
    return state.create();
  }

  @Override
  public Database open() {
    return state.open();
  }

  @Override
  public LockSpace locks() {
    return state.locks();
  }

  @Override
  public Database forWriting(Database database, Warehouse warehouse) {
    return database.mirroredBy(RestWriter.open(database, url, options, warehouse));
  }

  @Override
  public Database forReading(Database database, Warehouse warehouse) {
    return database.mirroredBy(
        new RestReader(database, warehouse, () -> new RestCatalog(url, options)));
  }

  @Override
  public String diagnose() {
    try (RestCatalog catalog = new RestCatalog(url, options)) {
      catalog.list(List.of());
      catalog.requireWritable();
      return "REST, %s, %s; state in %s"
          .formatted(
              catalog.isAtomic() ? "one commit for a run's tables" : "a commit for each table",
              catalog.takesViews() ? "with views" : "without views",
              state.diagnose());
    }
  }

  @Override
  public void requireSuits(Warehouse warehouse) {
    try (RestCatalog catalog = new RestCatalog(url, options)) {
      Optional<String> base = catalog.base();
      if (base.isPresent() && !warehouse.isAt(base.get()) && !warehouse.holds(base.get())) {
        throw Creation.outside(catalog, "its tables", base.get(), warehouse).toException();
      }
    }
  }

  @Override
  public String toString() {
    return url;
  }
}
