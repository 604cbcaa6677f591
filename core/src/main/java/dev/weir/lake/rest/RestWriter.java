package dev.weir.lake.rest;

import dev.weir.base.ErrorCode;
import dev.weir.base.Phrases;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.lake.database.CatalogEntry;
import dev.weir.lake.database.Database;
import dev.weir.lake.database.Mirror;
import dev.weir.lake.iceberg.Kind;
import dev.weir.lake.locks.Hold;
import dev.weir.lake.locks.LockSpace;
import dev.weir.lake.warehouse.Warehouse;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.apache.iceberg.TableMetadata;

/**
 * Commits to a REST catalog and to the lake's state as one. A transaction that moves a pointer is
 * run, taken back and stored; the catalog gets its changes; and only then is it run for good. Every
 * writer first finishes what another has left, so the state never runs ahead of the catalog, and no
 * run starts from a state that lags behind it.
 */
final class RestWriter implements Mirror {
  private static final String LOCK = "rest catalog";
  private static final int ATTEMPTS = 5;
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

  private final Database database;
  private final RestCatalog catalog;
  private final MetadataFiles files;

  /** A transaction's work, and what it asks of the catalog. */
  private record Rehearsed<T>(Done<T> done, Optional<Planning> planning) {}

  private RestWriter(Database database, RestCatalog catalog, Warehouse warehouse) {
    this.database = database;
    this.catalog = catalog;
    this.files = new MetadataFiles(warehouse);
  }

  /** Connects, and refuses a catalog that cannot be published to. */
  static Mirror open(Database database, String url, RestOptions options, Warehouse warehouse) {
    RestCatalog catalog = new RestCatalog(url, options);
    try {
      catalog.requireWritable();
      return new RestWriter(database, catalog, warehouse);
    } catch (RuntimeException failure) {
      catalog.close();
      throw failure;
    }
  }

  @Override
  public <T> T write(Supplier<Done<T>> work) {
    try (Hold ignored = turn()) {
      Problem last = moving(Set.of());
      for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        Rehearsed<T> rehearsed =
            database.writeIf(() -> rehearse(work), each -> each.planning().isEmpty());
        if (rehearsed.planning().isEmpty()) {
          return rehearsed.done().result();
        }
        Planning planning = rehearsed.planning().get();
        Set<Name> moved = planning.survey();
        if (moved.isEmpty()) {
          Plan plan = planning.plan();
          Optional<Refusal> conflict = send(new Pending(plan, rehearsed.done().statements()));
          if (conflict.isEmpty()) {
            return rehearsed.done().result();
          }
          last = conflict.get().problem();
          moved = plan.names();
        } else {
          last = moving(moved);
        }
        learn(moved);
      }
      throw last.toException();
    }
  }

  @Override
  public TableMetadata announce(RelationName name, TableMetadata draft) {
    return new Creation(catalog, files.warehouse())
        .stage(new Name(name.schema(), name.name()), draft);
  }

  /** The look itself takes no lock, so that commands which start together do not queue for it. */
  @Override
  public void refresh() {
    if (Pending.planIn(database).isPresent()) {
      turn().close();
    }
    Survey survey = Survey.ofAll(catalog, Served.all(database), files.warehouse());
    requireSameCatalog(survey);
    confirm(survey);
  }

  @Override
  public void refresh(Set<RelationName> relations) {
    SortedMap<Name, Served> rows = Served.all(database);
    Set<Name> names = new TreeSet<>(rows.keySet());
    names.removeIf(name -> !relations.contains(name.relation()));
    confirm(Survey.of(catalog, rows, names));
  }

  @Override
  public void takeOver() {
    try (Hold ignored = turn()) {
      store(Survey.ofAll(catalog, Served.all(database), files.warehouse()));
      List<Served> tables =
          Served.all(database).values().stream().filter(row -> row.kind() == Kind.TABLE).toList();
      List<Served> stamped = catalog.each(tables, this::withServedStamp);
      database.write(() -> stamped.forEach(row -> row.store(database)));
    }
  }

  @Override
  public List<CatalogEntry> published(List<CatalogEntry> stored) {
    return stored;
  }

  @Override
  public void close() {
    catalog.close();
  }

  private Served withServedStamp(Served row) {
    try {
      String stamp = catalog.head(row.name(), row.kind()).map(Head::stamp).orElse(null);
      return new Served(row.name(), row.kind(), row.file(), row.served(), row.uuid(), stamp);
    } catch (Refusal hidden) {
      return row;
    }
  }

  private <T> Rehearsed<T> rehearse(Supplier<Done<T>> work) {
    Done<T> done = work.get();
    boolean points =
        done.statements().stream().anyMatch(each -> each.sql().contains("iceberg_tables"));
    return new Rehearsed<>(
        done,
        points
            ? Optional.of(
                    new Planning(
                        catalog, files, Served.all(database), CatalogEntry.storedIn(database)))
                .filter(Planning::isNeeded)
            : Optional.empty());
  }

  /** Empty if it has all landed; else the conflict because of which none of it has. */
  private Optional<Refusal> send(Pending pending) {
    database.write(
        () -> {
          database.locks().requireIntact();
          pending.store(database);
        });
    TableCommit.Result result = new Delivery(database, catalog, files, pending).send();
    Refusal cause = result.cause();
    if (cause == null) {
      return Optional.empty();
    }
    if (result.anyLanded()) {
      throw Problem.of(
              ErrorCode.LAKE_CONFLICT,
              "The catalog has taken this commit only in part. It refused %s.",
              Phrases.some(result.refused().stream().map(Plan.TableStep::to).toList()))
          .withDetails(List.of(cause.problem().message()))
          .withHint("Each table's load state agrees with its rows. Run the command again.")
          .toException();
    }
    if (cause.status() != Refusal.CONFLICT) {
      throw cause;
    }
    return Optional.of(cause);
  }

  /** What looked like another engine's work may have been another Weir's, halfway through. */
  private void confirm(Survey survey) {
    if (!survey.moved().isEmpty()) {
      try (Hold ignored = turn()) {
        learn(survey.moved().keySet());
      }
    }
  }

  private void learn(Set<Name> names) {
    store(Survey.of(catalog, Served.all(database), names));
  }

  private void store(Survey survey) {
    if (!survey.moved().isEmpty()) {
      database.write(
          () -> {
            database.locks().requireIntact();
            survey.store(database);
          });
    }
  }

  /** With a wrong URL every table would look dropped, and its load state would be given up. */
  private void requireSameCatalog(Survey survey) {
    List<Name> own =
        survey.rows().values().stream()
            .filter(row -> row.stamp() != null)
            .map(Served::name)
            .toList();
    if (!own.isEmpty()
        && own.stream().allMatch(name -> Optional.empty().equals(survey.moved().get(name)))
        && own.stream().map(Name::namespace).distinct().noneMatch(catalog::hasNamespace)) {
      throw Problem.of(
              ErrorCode.LAKE_CONFLICT,
              "The catalog %s has none of the namespaces that this lake's state has published to.",
              catalog)
          .withHint(
              "Check lake.catalog and lake.rest.warehouse. Another catalog needs a lake.state of its"
                  + " own, and `weir restore` fills it.")
          .toException();
    }
  }

  /** Waits to be the only writer, and finishes what an earlier one has left. */
  private Hold turn() {
    long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
    LockSpace locks = database.locks();
    Optional<Hold> hold = locks.tryLock(LOCK);
    while (hold.isEmpty()) {
      if (System.nanoTime() - deadline > 0) {
        throw Problem.of(
                ErrorCode.CATALOG_ERROR,
                "Another command has been committing to %s for ten minutes.",
                catalog)
            .withHint("If it hangs, end it. The next command that writes finishes its commit.")
            .toException();
      }
      locks.pause();
      hold = locks.tryLock(LOCK);
    }
    try {
      Pending.in(database).ifPresent(left -> new Delivery(database, catalog, files, left).resume());
      return hold.get();
    } catch (RuntimeException failure) {
      hold.get().close();
      throw failure;
    }
  }

  private Problem moving(Set<Name> names) {
    return Problem.of(
            ErrorCode.LAKE_CONFLICT, "Other engines keep changing %s.", Phrases.some(names))
        .withHint("Run the command again when they are quieter.");
  }
}
