package dev.weir.lake.database.postgres;

import dev.weir.base.Digest;
import dev.weir.base.ErrorCode;
import dev.weir.base.Json;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.lake.database.Backend;
import dev.weir.lake.database.Database;
import dev.weir.lake.database.Statement;
import dev.weir.lake.locks.Hold;
import dev.weir.lake.locks.LockSpace;
import dev.weir.lake.locks.NamedLocks;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * A lake's locks as advisory locks of the session that also carries its transactions, so that no
 * transaction can outlive them. The server frees them when the session ends.
 *
 * <p>A named lock has one 64-bit key. A command that is present shares the lock of a gate, and one
 * whose two 32-bit keys are the lake's and its moment. A claim is one named lock and a row, since
 * the server has room for only a few thousand locks.
 */
final class AdvisoryLocks implements LockSpace {
  private static final String GATE = "presence";
  private static final String GRANTED =
      """
      FROM pg_locks WHERE locktype = 'advisory' AND granted
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
      """;
  private static final String HELD_KEYS =
      "(SELECT (classid::bigint << 32) | objid::bigint " + GRANTED + " AND objsubid = 1)";

  private final Backend backend;
  private final PostgresSession session;

  /** Those that have a lock. The server would grant one session the same lock twice. */
  private final Set<Holder> holders = new HashSet<>();

  /** How a lock is taken and freed. */
  private record Key(String suffix, List<Number> numbers) {
    /** One query that calls a function for each key. */
    static Statement call(String function, List<Key> keys) {
      return Statement.of(
          keys.stream()
              .map(key -> function + key.suffix + Statement.marks(key.numbers.size()))
              .collect(Collectors.joining(", ", "SELECT ", "")),
          keys.stream().flatMap(key -> key.numbers.stream()).toArray());
    }
  }

  AdvisoryLocks(Backend backend, PostgresSession session) {
    this.backend = backend;
    this.session = session;
  }

  @Override
  public NamedLocks open() {
    return new Holder();
  }

  @Override
  public boolean isHeld(String name) {
    synchronized (backend) {
      return ask(Statement.of("SELECT ? IN " + HELD_KEYS, number(name)));
    }
  }

  @Override
  public Optional<Hold> tryClaim(List<String> names, String note) {
    Database database = new Database(backend);
    String id = "claim " + UUID.randomUUID();
    synchronized (backend) {
      if (isClaimed(database, names)) {
        return Optional.empty();
      }
      Hold hold = tryLock(id).orElseThrow();
      boolean taken = false;
      try {
        taken = database.writeAndGet(() -> claim(database, number(id), names, note));
        return taken ? Optional.of(hold) : Optional.empty();
      } finally {
        if (!taken) {
          hold.close();
        }
      }
    }
  }

  @Override
  public List<String> notes() {
    return new Database(backend).list(live("note"), row -> row.getString(1));
  }

  @Override
  public Optional<Hold> tryEnter(long moment) {
    synchronized (backend) {
      return attempt(
          List.of(
              new Key("_shared", List.of(number(GATE))),
              new Key("_shared", List.of(lake(), Math.toIntExact(moment)))));
    }
  }

  @Override
  public OptionalLong earliest(long now) {
    String query = "SELECT objid::bigint " + GRANTED + " AND objsubid = 2 AND classid::bigint = ?";
    synchronized (backend) {
      return backend.list(Statement.of(query, lake()), row -> row.getLong(1)).stream()
          .mapToLong(Long::longValue)
          .filter(moment -> moment <= now)
          .min();
    }
  }

  @Override
  public Optional<Hold> tryExcludeAll() {
    return tryLock(GATE);
  }

  @Override
  public void requireIntact() {
    synchronized (backend) {
      ping();
      if (holders.stream().anyMatch(Holder::isLost)) {
        throw Problem.of(
                ErrorCode.CATALOG_ERROR,
                "The connection to %s broke, and this command's locks went with it.",
                session.url())
            .withHint("Another run may have taken its place, so it stops here. Run it again.")
            .toException();
      }
    }
  }

  @Override
  public Duration interval() {
    return Duration.ofMillis(100);
  }

  @Override
  public void close() {
    synchronized (backend) {
      backend.close();
    }
  }

  private static boolean claim(Database database, long holder, List<String> names, String note) {
    database.execute("DELETE FROM weir_claims WHERE holder NOT IN " + HELD_KEYS);
    if (isClaimed(database, names)) {
      return false;
    }
    database.execute("INSERT INTO weir_claims VALUES (?, ?, ?)", holder, Json.write(names), note);
    return true;
  }

  private static boolean isClaimed(Database database, List<String> names) {
    Set<String> wanted = Set.copyOf(names);
    return database.list(live("names"), row -> Json.read(row.getString(1), String[].class)).stream()
        .flatMap(Arrays::stream)
        .anyMatch(wanted::contains);
  }

  private static String live(String column) {
    return "SELECT " + column + " FROM weir_claims WHERE holder IN " + HELD_KEYS + " ORDER BY 1";
  }

  private Optional<Hold> attempt(List<Key> keys) {
    Holder holder = new Holder();
    return holder.take(keys) ? Optional.of(holder) : Optional.empty();
  }

  /** Finds out a broken connection, and makes the server begin a transaction that waits. */
  private void ping() {
    ask(Statement.of("SELECT true"));
  }

  private boolean ask(Statement question) {
    return backend.list(question, row -> row.getBoolean(1)).get(0);
  }

  private Key exclusive(String name) {
    return new Key("", List.of(number(name)));
  }

  /** Keys are the database's, which may hold a lake in each schema. */
  private long number(String name) {
    String digest = Digest.of(List.of(session.identity().schema(), name));
    return Long.parseLong(digest.substring(0, 15), 16);
  }

  private int lake() {
    return (int) (number(GATE) & Integer.MAX_VALUE);
  }

  private final class Holder implements NamedLocks {
    private final List<Key> held = new ArrayList<>();

    /** The connection that has the locks, by the count of those before it. */
    private long connection;

    @Override
    public boolean tryLock(List<String> names) {
      synchronized (backend) {
        List<Key> keys = names.stream().map(AdvisoryLocks.this::exclusive).toList();
        boolean isTakenHere =
            holders.stream()
                .anyMatch(other -> !other.isLost() && !Collections.disjoint(other.held, keys));
        return !isTakenHere && take(keys);
      }
    }

    @Override
    public void unlock(String name) {
      synchronized (backend) {
        if (!held.isEmpty() && !isLost()) {
          free(List.of(exclusive(name)));
        }
      }
    }

    @Override
    public boolean isIntact() {
      synchronized (backend) {
        try {
          ping();
        } catch (WeirException unreachable) {
          // The connection has been given up, which the answer shows.
        }
        return !isLost();
      }
    }

    @Override
    public void close() {
      synchronized (backend) {
        free(List.copyOf(held));
      }
    }

    boolean isLost() {
      return !held.isEmpty() && connection != session.breaks();
    }

    boolean take(List<Key> keys) {
      List<Key> granted = keys.isEmpty() || isLost() ? List.of() : tryEach(keys);
      if (isLost() || granted.size() < keys.size()) {
        unlockAll(granted);
        return false;
      }
      connection = session.breaks();
      held.addAll(keys);
      holders.add(this);
      return true;
    }

    private List<Key> tryEach(List<Key> keys) {
      return backend
          .list(
              Key.call("pg_try_advisory_lock", keys),
              row -> {
                List<Key> granted = new ArrayList<>();
                for (int index = 0; index < keys.size(); index++) {
                  if (row.getBoolean(index + 1)) {
                    granted.add(keys.get(index));
                  }
                }
                return granted;
              })
          .get(0);
    }

    /** It never fails: a lock that cannot be freed goes with its connection. */
    private void unlockAll(List<Key> keys) {
      if (!keys.isEmpty()) {
        try {
          session.send(List.of(Key.call("pg_advisory_unlock", keys)), (index, rows) -> {});
        } catch (SQLException failure) {
          session.disconnect();
        }
      }
    }

    private void free(List<Key> keys) {
      if (!isLost()) {
        unlockAll(keys.stream().filter(held::contains).toList());
      }
      held.removeAll(keys);
      if (held.isEmpty()) {
        holders.remove(this);
      }
    }
  }
}
