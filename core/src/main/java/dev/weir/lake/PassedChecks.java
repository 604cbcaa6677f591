package dev.weir.lake;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.Json;
import dev.weir.lake.database.Database;
import dev.weir.lake.refs.Line;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** What each test last passed on, so that its result can be reused or built upon. */
public final class PassedChecks {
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
      ObjectNode all = Json.MAPPER.createObjectNode();
      passes.forEach((id, pass) -> all.set(id, ProvenanceJson.write(pass)));
      database.execute(
          "INSERT OR REPLACE INTO weir_passed_checks SELECT ?, key, value FROM json_each(?)",
          line.id(),
          Json.write(all));
    }
  }
}
