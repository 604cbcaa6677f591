package dev.weir.lake;

import dev.weir.base.Json;
import dev.weir.lake.sqlite.Database;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** The fingerprint with which each test last passed, so that its result can be reused. */
public final class PassedChecks {
  private final Database database;

  PassedChecks(Database database) {
    this.database = database;
  }

  /** Each test's id with its fingerprint. */
  public Map<String, String> read() {
    Map<String, String> fingerprints = new TreeMap<>();
    database
        .list(
            "SELECT test_id, fingerprint FROM weir_passed_checks",
            row -> Map.entry(row.getString(1), row.getString(2)))
        .forEach(entry -> fingerprints.put(entry.getKey(), entry.getValue()));
    return Collections.unmodifiableMap(fingerprints);
  }

  /** Stores fingerprints by test id, in place of those tests' earlier ones. */
  public void record(Map<String, String> fingerprints) {
    if (!fingerprints.isEmpty()) {
      database.execute(
          "INSERT OR REPLACE INTO weir_passed_checks SELECT key, value FROM json_each(?)",
          Json.write(fingerprints));
    }
  }
}
