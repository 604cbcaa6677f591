package dev.weir.lake.audit;

import dev.weir.lake.database.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** The entries of all branches, in the order of their commits. None is changed or expired. */
public final class AuditLog {
  private final Database database;

  public AuditLog(Database database) {
    this.database = database;
  }

  /** Appends an entry. Call it inside the transaction that does what the entry says. */
  public void append(AuditEntry entry) {
    database.execute(
        """
        INSERT INTO weir_audit (position, happened_at, actor, action, branch, run_id, detail)
        SELECT coalesce(max(position), 0) + 1, ?, ?, ?, ?, ?, ? FROM weir_audit
        """,
        entry.time().toString(),
        entry.user(),
        entry.action().name(),
        entry.branch(),
        entry.run(),
        entry.detail());
  }

  /** Appends the entries that only another log has, in their order. */
  public void adopt(AuditLog other) {
    Set<AuditEntry> known = new HashSet<>(list());
    List<AuditEntry> entries = new ArrayList<>(other.list());
    Collections.reverse(entries);
    entries.stream().filter(entry -> !known.contains(entry)).forEach(this::append);
  }

  /** Every entry, newest first. */
  public List<AuditEntry> list() {
    return where("");
  }

  /** The entries of one action, newest first. */
  public List<AuditEntry> list(AuditEntry.Action action) {
    return where("WHERE action = ?", action.name());
  }

  /** So many entries before a position, newest first, each under its own position. */
  public SortedMap<Long, AuditEntry> before(long position, int limit) {
    SortedMap<Long, AuditEntry> page = new TreeMap<>(Comparator.reverseOrder());
    database
        .list(
            "SELECT * FROM weir_audit WHERE position < ? ORDER BY position DESC LIMIT ?",
            row -> Map.entry(row.getLong("position"), read(row)),
            position,
            limit)
        .forEach(entry -> page.put(entry.getKey(), entry.getValue()));
    return page;
  }

  private List<AuditEntry> where(String condition, Object... parameters) {
    return database.list(
        "SELECT * FROM weir_audit " + condition + " ORDER BY position DESC",
        AuditLog::read,
        parameters);
  }

  private static AuditEntry read(ResultSet row) throws SQLException {
    return new AuditEntry(
        Instant.parse(row.getString("happened_at")),
        row.getString("actor"),
        AuditEntry.Action.valueOf(row.getString("action")),
        row.getString("branch"),
        row.getString("run_id"),
        row.getString("detail"));
  }
}
