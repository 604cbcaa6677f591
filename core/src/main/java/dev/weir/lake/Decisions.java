package dev.weir.lake;

import dev.weir.base.Decision;
import dev.weir.base.Json;
import dev.weir.lake.sqlite.Database;
import java.util.List;

/** What people have answered to held deliveries. */
public final class Decisions {
  private final Database database;

  Decisions(Database database) {
    this.database = database;
  }

  /** Stores some decisions, all or none. */
  public void add(List<Decision> decisions) {
    database.write(
        () ->
            decisions.forEach(
                decision ->
                    database.execute(
                        "INSERT INTO weir_decisions VALUES (NULL, ?, ?)",
                        decision.node(),
                        Json.write(decision))));
  }

  /** The decisions about every load, oldest first. */
  public List<Decision> list() {
    return database.list(
        "SELECT decision FROM weir_decisions ORDER BY position",
        row -> Json.read(row.getString(1), Decision.class));
  }

  /** The decisions about one load, oldest first. */
  public List<Decision> list(String node) {
    return database.list(
        "SELECT decision FROM weir_decisions WHERE node = ? ORDER BY position",
        row -> Json.read(row.getString(1), Decision.class),
        node);
  }
}
