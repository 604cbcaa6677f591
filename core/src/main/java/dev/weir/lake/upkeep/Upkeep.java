package dev.weir.lake.upkeep;

import dev.weir.base.Age;
import dev.weir.base.Cancellation;
import dev.weir.lake.LakeHome;
import dev.weir.lake.RunHistory;
import dev.weir.lake.Tidying;
import dev.weir.lake.database.Copies;
import dev.weir.lake.database.Database;
import dev.weir.lake.database.LongTexts;
import dev.weir.lake.iceberg.SnapshotWindow;
import dev.weir.lake.locks.Hold;
import dev.weir.lake.locks.LockSpace;
import dev.weir.lake.locks.Presence;
import dev.weir.lake.store.Store;
import dev.weir.lake.tree.Substitution;
import dev.weir.lake.warehouse.Warehouse;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.iceberg.TableMetadata;

/** Keeps an open lake in order, on all of its lines. One command at a time does so. */
public final class Upkeep {
  /** How long a superseded state is kept unless the user says otherwise. */
  public static final Age USUAL_KEEP = new Age(30, ChronoUnit.DAYS);

  /** As long as Iceberg's own removal of orphans gives a writer to commit its files. */
  private static final Duration GRACE = Duration.ofDays(3);

  /** So often within the time kept, so that each commit is looked at a fixed number of times. */
  private static final int ROUNDS = 10;

  private static final Duration LONGEST_PAUSE = Duration.ofDays(7);
  private static final String LOCK = "upkeep";

  private final Database database;
  private final LakeHome home;
  private final Presence presence;
  private final Tidying tidying;
  private final RunHistory history;

  /** What a round of upkeep did, or would do. */
  public record Round(long snapshots, Expired expired, Swept swept) {}

  /** The times that one round goes by. */
  private record Horizon(Warehouse warehouse, Instant cutoff, Instant settled) {
    static Horizon of(Warehouse warehouse, Age keep, Instant now) {
      // To keep nothing is to keep nothing, whatever the clocks of files and commits say.
      Instant cutoff = keep.count() == 0 ? Instant.MAX : keep.before(now);
      return new Horizon(warehouse, cutoff, Collections.max(List.of(cutoff, now.minus(GRACE))));
    }

    /** A list can name a snapshot whose files are gone after a branch's state came to main. */
    Set<Long> leaving(TableMetadata table) {
      Set<Long> ids = new TreeSet<>(SnapshotWindow.expired(table, cutoff));
      ids.addAll(SnapshotWindow.lost(table, warehouse::exists));
      return ids;
    }
  }

  public Upkeep(
      Database database, LakeHome home, Presence presence, Tidying tidying, RunHistory history) {
    this.database = database;
    this.home = home;
    this.presence = presence;
    this.tidying = tidying;
    this.history = history;
  }

  public Owners owners() {
    return new Owners(database);
  }

  /** Expires what has been superseded for longer than an age, and deletes what nothing needs. */
  public Round round(Age keep, Instant now, Cancellation cancellation) {
    return alone(cancellation, () -> runRound(keep, now, cancellation));
  }

  /** The same, if the last round was long enough ago and no other command is at it. */
  public Optional<Round> roundIfDue(Age keep, Instant now, Cancellation cancellation) {
    Duration share = Duration.between(keep.before(now), now).dividedBy(ROUNDS);
    Instant due = now.minus(Collections.min(List.of(share, LONGEST_PAUSE)));
    if (database.number("SELECT last_round FROM weir_upkeep") > due.getEpochSecond()) {
      return Optional.empty();
    }
    Optional<Hold> lock = database.locks().tryLock(LOCK);
    try {
      return lock.map(held -> presence.absentFor(() -> runRound(keep, now, cancellation)));
    } finally {
      lock.ifPresent(Hold::close);
    }
  }

  /**
   * Brings the files of tables under the locations that a REST catalog has given them, if any lie
   * elsewhere. The caller holds no table's lock. The old files stay until a sweep.
   */
  public void rehome(Relocation.DeleteWriter deletes, Cancellation cancellation) {
    Rehoming rehoming = new Rehoming(database, home.warehouse());
    if (database.mirror().isPresent() && !rehoming.strays().isEmpty()) {
      alone(
          cancellation,
          () -> {
            rehoming.run(deletes, cancellation);
            return Boolean.TRUE;
          });
    }
  }

  /** What {@link #round} would do if no other command were running. It changes nothing. */
  public Round forecast(Age keep, Instant now) {
    Horizon horizon = Horizon.of(home.warehouse(), keep, now);
    try (Database copy = Copies.inMemory(database)) {
      Expired expired = expire(copy, horizon, Long.MAX_VALUE);
      Swept swept =
          new Sweep(copy, home, presence, new Cancellation())
              .forecast(horizon.settled(), horizon::leaving);
      return new Round(tidying.countSnapshots(horizon::leaving), expired, swept);
    }
  }

  /**
   * Waits until every command that opened the lake earlier has ended, and deletes every file that
   * no kept state needs, however new it is.
   */
  public Swept sweepEverything(Cancellation cancellation) {
    return alone(
        cancellation,
        () -> {
          database.write(new TableFolders(database, home)::claim);
          Swept swept =
              new Sweep(database, home, presence, cancellation).run(Instant.MAX, () -> true);
          // The cache may also have files that a sweep on another machine deleted.
          home.warehouse().store().ifPresent(Store::clearCache);
          return swept;
        });
  }

  /**
   * Runs work that writes new files, while no other command sweeps them away. It is given the means
   * to write every kept state anew under a substitution, and to put the new files in the place of
   * the old in one transaction with some statements of its own. No commit is made, and the old
   * files stay until a sweep.
   */
  public <T> T rewriting(
      Cancellation cancellation, Function<BiConsumer<Substitution, Runnable>, T> work) {
    return alone(
        cancellation,
        () ->
            work.apply(
                (substitution, inSameTransaction) ->
                    new Repointing(database, home.warehouse(), substitution)
                        .run(inSameTransaction)));
  }

  /**
   * Writes Weir's tables anew, so that they hold nothing deleted.
   *
   * @return false if another program's open transaction keeps old rows or pages in use
   */
  public boolean vacuum() {
    database.write(new LongTexts(database)::dropUnused);
    return database.vacuum();
  }

  /** Makes the catalog's file no larger than need be. A server reuses its room by itself. */
  public void shrink() {
    if (!database.isRemote()) {
      vacuum();
    }
  }

  private Round runRound(Age keep, Instant now, Cancellation cancellation) {
    // Noted first, so that a round which keeps failing is not tried after every run.
    database.execute("UPDATE weir_upkeep SET last_round = ?", now.getEpochSecond());
    Horizon horizon = Horizon.of(home.warehouse(), keep, now);
    Sweep sweep = new Sweep(database, home, presence, cancellation);
    // A noted file may have been published since, and must lose its note before it can expire.
    Optional<Swept> arrears =
        sweep.hasArrears()
            ? Optional.of(sweep.run(horizon.settled(), () -> false))
            : Optional.empty();
    long snapshots = tidying.removeSnapshots(horizon::leaving);
    long moment = Moments.now(database);
    Expired expired = expire(database, horizon, presence.earliest().orElse(moment));
    Swept swept = sweep.run(horizon.settled(), () -> false);
    return new Round(snapshots, expired, arrears.map(swept::after).orElse(swept));
  }

  private Expired expire(Database catalog, Horizon horizon, long earliest) {
    return catalog.writeAndGet(
        () -> {
          new TableFolders(catalog, home).claim();
          return new Expiry(catalog, horizon.cutoff(), earliest, history::isRunning).run();
        });
  }

  /** Only the holder of the lock deletes files, so it need not be present itself. */
  private <T> T alone(Cancellation cancellation, Supplier<T> work) {
    home.warehouse().heed(cancellation);
    return presence.absentFor(
        () -> {
          try (Hold ignored = await(database.locks(), cancellation)) {
            return work.get();
          }
        });
  }

  /** Takes the lock under which alone files are deleted. */
  public static Hold await(LockSpace locks, Cancellation cancellation) {
    return locks.lock(LOCK, cancellation);
  }
}
