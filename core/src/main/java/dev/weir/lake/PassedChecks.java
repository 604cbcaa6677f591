package dev.weir.lake;

import dev.weir.base.Json;
import dev.weir.lake.database.Database;
import dev.weir.lake.refs.Line;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** What each test last passed on, so that its result can be reused or built upon. */
public final class PassedChecks {
  /** PostgreSQL indexes no key over 2,704 bytes. */
  private static final int LONGEST_ID = 2600;

  private final Database database;
  private final Line line;

  PassedChecks(Database database, Line line) {
    this.line = line;
    this.database = database;
  }

  /** Each test's id with its last pass, which has a fingerprint and inputs. */
  public Map<String, Provenance> read() {
    Map<String, Provenance> passes = new TreeMap<>();
    database
        .list(
            "SELECT test_id, fingerprint FROM weir_passed_checks WHERE line = ? AND fingerprint LIKE '{%'",
            row -> Map.entry(row.getString(1), ProvenanceJson.read(Json.tree(row.getString(2)))),
            line.id())
        .forEach(entry -> passes.put(entry.getKey(), entry.getValue()));
    return Collections.unmodifiableMap(passes);
  }

  /** Stores passes by test id, in place of those tests' earlier ones. */
  public void record(Map<String, Provenance> passes) {
    if (!passes.isEmpty()) {
      database.write(() -> store(passes));
    }
  }

  /** The same inside the caller's transaction. A test with an overlong id is run every time. */
  void store(Map<String, Provenance> passes) {
    passes.forEach(
        (id, pass) -> {
          if (id.getBytes(StandardCharsets.UTF_8).length <= LONGEST_ID) {
            database.execute(
                """
                INSERT INTO weir_passed_checks VALUES (?, ?, ?)
                ON CONFLICT (line, test_id) DO UPDATE SET fingerprint = excluded.fingerprint
                """,
                line.id(),
                id,
                Json.write(ProvenanceJson.write(pass)));
          }
        });
  }
}
