package dev.weir.lake;

import dev.weir.base.Decision;
import dev.weir.base.Json;
import dev.weir.lake.audit.AuditEntry;
import dev.weir.lake.audit.AuditLog;
import dev.weir.lake.database.Database;
import dev.weir.lake.refs.Line;
import java.util.List;

/** What people have answered to held deliveries. A branch heeds main's answers and its own. */
public final class Decisions {
  private static final String SELECT = "SELECT decision FROM weir_decisions WHERE line IN (0, ?) ";

  private final Database database;
  private final Line line;

  Decisions(Database database, Line line) {
    this.database = database;
    this.line = line;
  }

  /** Stores some decisions, all or none. */
  public void add(List<Decision> decisions) {
    database.write(() -> decisions.forEach(this::store));
  }

  /** The decisions about every load, oldest first. */
  public List<Decision> list() {
    return database.list(
        SELECT + "ORDER BY position",
        row -> Json.read(row.getString(1), Decision.class),
        line.id());
  }

  /** The decisions about one load, oldest first. */
  public List<Decision> list(String node) {
    return database.list(
        SELECT + "AND node = ? ORDER BY position",
        row -> Json.read(row.getString(1), Decision.class),
        line.id(),
        node);
  }

  /** Stores a decision and its audit entry, inside the caller's transaction. */
  void store(Decision decision) {
    database.execute(
        "INSERT INTO weir_decisions (line, node, decision) VALUES (?, ?, ?)",
        line.id(),
        decision.node(),
        Json.write(decision));
    AuditEntry.Action action =
        switch (decision.verdict()) {
          case APPROVED, APPROVED_ONCE -> AuditEntry.Action.APPROVED;
          case REJECTED -> AuditEntry.Action.REJECTED;
          case WITHDRAWN -> AuditEntry.Action.UNREJECTED;
        };
    String check = decision.check().isEmpty() ? "" : " (" + decision.check() + ")";
    new AuditLog(database)
        .append(
            new AuditEntry(
                decision.decidedAt(),
                decision.user(),
                action,
                line.name(),
                decision.run().isEmpty() ? null : decision.run(),
                decision.node() + ": " + decision.delivery().name() + check));
  }
}
