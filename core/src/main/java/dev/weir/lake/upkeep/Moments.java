package dev.weir.lake.upkeep;

import dev.weir.lake.database.Database;

/**
 * The lake's own count of time, by which {@link dev.weir.lake.locks.Presence} orders commands. Each
 * commit begins the moment that has its id, and a sweep begins one that has no commit.
 */
public final class Moments {
  private Moments() {}

  public static long now(Database database) {
    return database.number("SELECT id FROM weir_last_commit");
  }

  static long beginNext(Database database) {
    return database.writeAndGet(
        () -> {
          database.execute("UPDATE weir_last_commit SET id = id + 1");
          return now(database);
        });
  }
}
