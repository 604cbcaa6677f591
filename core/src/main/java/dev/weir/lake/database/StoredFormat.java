package dev.weir.lake.database;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The tables of the catalog's database. A released migration is never edited: a change of format is
 * one more migration, so that every lake ever written keeps opening.
 */
public final class StoredFormat {
  /** Iceberg's JDBC catalog, in the form that it had before views. */
  private static final String ICEBERG_TABLES =
      """
      CREATE TABLE IF NOT EXISTS iceberg_tables (
        catalog_name VARCHAR(255) NOT NULL,
        table_namespace VARCHAR(255) NOT NULL,
        table_name VARCHAR(255) NOT NULL,
        metadata_location VARCHAR(1000),
        previous_metadata_location VARCHAR(1000),
        PRIMARY KEY (catalog_name, table_namespace, table_name));
      CREATE TABLE IF NOT EXISTS iceberg_namespace_properties (
        catalog_name VARCHAR(255) NOT NULL,
        namespace VARCHAR(255) NOT NULL,
        property_key VARCHAR(255),
        property_value VARCHAR(1000),
        PRIMARY KEY (catalog_name, namespace, property_key))
      """;

  // Long values come last in each table, so that reading the others does not page through them.
  private static final String FORMAT_1 =
      """
      CREATE TABLE weir_format (version INTEGER NOT NULL);
      CREATE TABLE weir_home (catalog TEXT NOT NULL, warehouse TEXT NOT NULL);
      CREATE TABLE weir_commits (
        id INTEGER PRIMARY KEY,
        parent_id INTEGER,
        run_id TEXT NOT NULL,
        committed_at TEXT NOT NULL);
      CREATE TABLE weir_changes (
        relation_key TEXT NOT NULL,
        commit_id INTEGER NOT NULL,
        namespace TEXT NOT NULL,
        name TEXT NOT NULL,
        kind TEXT,
        metadata_location TEXT,
        written_in INTEGER,
        uuid TEXT,
        snapshot_id INTEGER,
        schema_id INTEGER,
        data_version TEXT,
        row_count INTEGER,
        provenance TEXT,
        PRIMARY KEY (relation_key, commit_id));
      CREATE INDEX weir_changes_by_commit ON weir_changes (commit_id);
      CREATE TABLE weir_relations (relation_key TEXT PRIMARY KEY);
      CREATE TABLE weir_saved_stages (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        run_id TEXT NOT NULL UNIQUE,
        base_commit_id INTEGER NOT NULL,
        outside_changes TEXT NOT NULL);
      CREATE TABLE weir_saved_changes (
        stage_id INTEGER NOT NULL,
        relation_key TEXT NOT NULL,
        adoptable INTEGER NOT NULL,
        change TEXT NOT NULL,
        PRIMARY KEY (stage_id, relation_key));
      CREATE INDEX weir_adoptable_changes ON weir_saved_changes (relation_key, adoptable, stage_id);
      CREATE TABLE weir_runs (
        position INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        status TEXT NOT NULL,
        started_at TEXT NOT NULL,
        commit_id INTEGER,
        head_commit_id INTEGER NOT NULL,
        record BLOB NOT NULL);
      CREATE TABLE weir_decisions (
        position INTEGER PRIMARY KEY,
        node TEXT NOT NULL,
        decision TEXT NOT NULL);
      CREATE INDEX weir_decisions_by_node ON weir_decisions (node);
      CREATE TABLE weir_passed_checks (test_id TEXT PRIMARY KEY, fingerprint TEXT NOT NULL)
      """;

  private static final String FORMAT_2 =
      """
      ALTER TABLE weir_commits ADD COLUMN line BIGINT NOT NULL DEFAULT 0;
      CREATE INDEX weir_commits_by_line ON weir_commits (line, id);
      CREATE TABLE weir_last_commit (id BIGINT NOT NULL);
      INSERT INTO weir_last_commit SELECT coalesce(max(id), 0) FROM weir_commits;
      ALTER TABLE weir_changes ADD COLUMN line BIGINT NOT NULL DEFAULT 0;
      ALTER TABLE weir_changes ADD COLUMN amends TEXT;
      CREATE INDEX weir_changes_by_line ON weir_changes (line, relation_key, commit_id);
      ALTER TABLE weir_saved_stages ADD COLUMN line BIGINT NOT NULL DEFAULT 0;
      ALTER TABLE weir_runs ADD COLUMN line BIGINT NOT NULL DEFAULT 0;
      CREATE INDEX weir_runs_by_line ON weir_runs (line, position);
      ALTER TABLE weir_decisions ADD COLUMN line BIGINT NOT NULL DEFAULT 0;
      ALTER TABLE weir_passed_checks RENAME TO weir_passed_checks_1;
      CREATE TABLE weir_passed_checks (
        line BIGINT NOT NULL,
        test_id TEXT NOT NULL,
        fingerprint TEXT NOT NULL,
        PRIMARY KEY (line, test_id));
      INSERT INTO weir_passed_checks SELECT 0, test_id, fingerprint FROM weir_passed_checks_1;
      DROP TABLE weir_passed_checks_1;
      CREATE TABLE weir_branches (
        name TEXT PRIMARY KEY,
        line BIGINT NOT NULL UNIQUE,
        base_commit_id BIGINT NOT NULL,
        created_by TEXT NOT NULL,
        created_at TEXT NOT NULL);
      CREATE TABLE weir_tags (
        name TEXT PRIMARY KEY,
        commit_id BIGINT NOT NULL,
        created_by TEXT NOT NULL,
        created_at TEXT NOT NULL);
      CREATE TABLE weir_audit (
        position BIGINT PRIMARY KEY,
        happened_at TEXT NOT NULL,
        actor TEXT NOT NULL,
        action TEXT NOT NULL,
        branch TEXT NOT NULL,
        run_id TEXT,
        detail TEXT NOT NULL);
      ALTER TABLE weir_runs ADD COLUMN stage_expired INTEGER NOT NULL DEFAULT 0;
      CREATE TABLE weir_upkeep (mark TEXT NOT NULL, last_round BIGINT NOT NULL);
      CREATE TABLE weir_owners (
        project TEXT NOT NULL,
        target TEXT NOT NULL,
        namespace TEXT NOT NULL,
        name TEXT NOT NULL,
        PRIMARY KEY (project, target, namespace, name));
      CREATE TABLE weir_forgotten (id TEXT PRIMARY KEY, state TEXT NOT NULL, entry TEXT NOT NULL);
      ALTER TABLE weir_changes ADD COLUMN load_state_parts TEXT;
      CREATE TABLE weir_text_parts (digest TEXT PRIMARY KEY, part TEXT NOT NULL);
      CREATE TABLE weir_folders (folder TEXT PRIMARY KEY);
      CREATE TABLE weir_condemned (path TEXT PRIMARY KEY, moment BIGINT NOT NULL)
      """;

  private static final String FORMAT_3 =
      """
      CREATE TABLE weir_claims (holder BIGINT PRIMARY KEY, names TEXT NOT NULL, note TEXT NOT NULL);
      CREATE TABLE weir_served (
        namespace TEXT NOT NULL, name TEXT NOT NULL, kind TEXT NOT NULL, file TEXT NOT NULL,
        served TEXT, uuid TEXT, stamp TEXT, PRIMARY KEY (namespace, name));
      CREATE TABLE weir_pending (id TEXT PRIMARY KEY, steps TEXT NOT NULL, statements BLOB NOT NULL);
      CREATE TABLE weir_run_logs (
        run_id TEXT NOT NULL, position BIGINT NOT NULL, written_at BIGINT NOT NULL,
        kind TEXT NOT NULL, node TEXT, content TEXT NOT NULL, PRIMARY KEY (run_id, position));
      CREATE TABLE weir_stops (
        run_id TEXT PRIMARY KEY, actor TEXT NOT NULL, requested_at BIGINT NOT NULL);
      CREATE TABLE weir_jobs (
        scope TEXT NOT NULL, job TEXT NOT NULL, revision BIGINT NOT NULL, first_seen BIGINT,
        planned_until BIGINT, seen TEXT NOT NULL DEFAULT '', last_published TEXT, pause TEXT,
        note TEXT NOT NULL DEFAULT '', PRIMARY KEY (scope, job));
      CREATE TABLE weir_firings (
        scope TEXT NOT NULL, job TEXT NOT NULL, starts BIGINT NOT NULL, ends BIGINT NOT NULL,
        cause TEXT NOT NULL, state TEXT NOT NULL, settled BIGINT NOT NULL DEFAULT 0,
        forced BIGINT NOT NULL DEFAULT 0, due_at BIGINT NOT NULL, not_before BIGINT, deadline BIGINT,
        reported BIGINT NOT NULL DEFAULT 0, attempts BIGINT NOT NULL DEFAULT 0, tried_at BIGINT,
        run_id TEXT, partial_run TEXT, published_by TEXT, published_at BIGINT, turned_by TEXT,
        turns TEXT NOT NULL DEFAULT '',
        exported BIGINT NOT NULL DEFAULT 0, inputs TEXT NOT NULL DEFAULT '',
        note TEXT NOT NULL DEFAULT '', PRIMARY KEY (scope, job, starts, ends));
      CREATE INDEX weir_open_firings ON weir_firings (scope, job, settled, starts);
      CREATE INDEX weir_late_firings ON weir_firings (scope, job, deadline)
        WHERE reported = 0 AND deadline IS NOT NULL;
      CREATE INDEX weir_unpublished_firings ON weir_firings (scope, job, starts)
        WHERE published_at IS NULL;
      CREATE INDEX weir_tried_firings ON weir_firings (scope, job, tried_at);
      CREATE TABLE weir_windows (
        scope TEXT NOT NULL, job TEXT NOT NULL, starts BIGINT NOT NULL, ends BIGINT NOT NULL,
        PRIMARY KEY (scope, job, starts));
      CREATE TABLE weir_former_firings (
        scope TEXT NOT NULL, job TEXT NOT NULL, starts BIGINT NOT NULL, ends BIGINT NOT NULL,
        turned_by TEXT NOT NULL, turns TEXT NOT NULL, stands BIGINT NOT NULL);
      CREATE INDEX weir_former_by_job ON weir_former_firings (scope, job, starts);
      CREATE TABLE weir_backfills (
        scope TEXT NOT NULL, id TEXT NOT NULL, job TEXT NOT NULL, starts BIGINT NOT NULL,
        ends BIGINT NOT NULL, step TEXT NOT NULL, zone TEXT NOT NULL, driver TEXT NOT NULL,
        actor TEXT NOT NULL, created_at BIGINT NOT NULL, PRIMARY KEY (scope, id));
      CREATE TABLE weir_usage (
        day TEXT NOT NULL, node TEXT NOT NULL, steps BIGINT NOT NULL, milliseconds BIGINT NOT NULL,
        bytes_read BIGINT NOT NULL, bytes_written BIGINT NOT NULL, PRIMARY KEY (day, node));
      CREATE TABLE weir_outbox (
        position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, target TEXT NOT NULL,
        channel TEXT NOT NULL, recipient TEXT NOT NULL, event TEXT NOT NULL, state TEXT NOT NULL,
        attempts BIGINT NOT NULL, created_at BIGINT NOT NULL, next_at BIGINT NOT NULL,
        error TEXT NOT NULL, alert TEXT NOT NULL);
      CREATE INDEX weir_outbox_by_state ON weir_outbox (target, state, position);
      CREATE TABLE weir_incidents (
        target TEXT NOT NULL, id TEXT NOT NULL, opened_at BIGINT NOT NULL, incident TEXT NOT NULL,
        PRIMARY KEY (target, id));
      CREATE TABLE weir_watched_runs (
        run_id TEXT PRIMARY KEY, target TEXT NOT NULL, watched_at BIGINT NOT NULL,
        retried BIGINT NOT NULL);
      CREATE TABLE weir_alerted_keys (
        target TEXT NOT NULL, alert TEXT NOT NULL, digest TEXT NOT NULL, message TEXT NOT NULL,
        PRIMARY KEY (target, alert, digest, message));
      CREATE TABLE weir_alert_marks (
        target TEXT NOT NULL, alert TEXT NOT NULL, mark TEXT NOT NULL, PRIMARY KEY (target, alert))
      """;

  private static final List<String> MIGRATIONS = List.of(FORMAT_1, FORMAT_2, FORMAT_3);

  private StoredFormat() {}

  /** Whether the database needs no migration. One from a newer Weir is refused. */
  public static boolean isCurrent(Database database) {
    return version(database) == MIGRATIONS.size();
  }

  /** Brings the database to the current format, in one transaction. */
  public static void migrate(Database database) {
    migrate(database, MIGRATIONS.size());
  }

  static void migrate(Database database, int wanted) {
    Backend backend = database.backend();
    backend.prepare();
    // Writers take turns by a lock on the first of these.
    definitions(backend, ICEBERG_TABLES).forEach(backend::execute);
    database.write(
        () -> {
          if (!database.columns("iceberg_tables").contains("iceberg_type")) {
            database.execute("ALTER TABLE iceberg_tables ADD COLUMN iceberg_type VARCHAR(5)");
          }
          for (int version = version(database); version < wanted; version++) {
            definitions(backend, MIGRATIONS.get(version)).forEach(database::execute);
            database.execute("INSERT INTO weir_format VALUES (?)", version + 1);
          }
        });
  }

  /** The tables of the current format. */
  static List<String> tables() {
    return Pattern.compile("CREATE TABLE (?:IF NOT EXISTS )?(\\w+)")
        .matcher(ICEBERG_TABLES + String.join("", MIGRATIONS))
        .results()
        .map(match -> match.group(1))
        .distinct()
        .toList();
  }

  /** The format of a database; 0 before Weir has written to it. */
  static int version(Database database) {
    if (database.columns("weir_format").isEmpty()) {
      return 0;
    }
    long version = database.number("SELECT max(version) FROM weir_format");
    if (version > MIGRATIONS.size()) {
      throw Problem.of(
              ErrorCode.NOT_SUPPORTED,
              "This lake was written by a newer Weir: its format is %d, and this Weir knows"
                  + " formats up to %d.",
              version,
              MIGRATIONS.size())
          .withHint("Upgrade Weir. The lake has not been changed.")
          .toException();
    }
    return (int) version;
  }

  private static List<Statement> definitions(Backend backend, String script) {
    return Stream.of(script.split(";", -1)).map(backend::definition).map(Statement::of).toList();
  }
}
