package dev.weir.lake.database.postgres;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.lake.database.Database;
import java.util.ArrayList;
import java.util.List;

/** What a user may do in the lake's schema. */
final class Privileges {
  private static final String SERVER =
      """
      SELECT split_part(current_setting('server_version'), ' ', 1), current_user, current_schema(),
        current_setting('transaction_read_only')::boolean,
        has_schema_privilege(current_schema(), 'CREATE') OR to_regclass('weir_format') IS NOT NULL
      """;

  /** A migration alters the tables, and an erasure rewrites them, which only an owner may. */
  private static final String NOT_OWNED =
      """
      SELECT DISTINCT pg_get_userbyid(relowner) FROM pg_class
      WHERE relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
        AND relkind = 'r' AND relname ~ '^(weir|iceberg)_' AND NOT pg_has_role(relowner, 'USAGE')
      ORDER BY 1
      """;

  private record Session(
      String version, String user, String schema, boolean isReadOnly, boolean maySetUp) {}

  private Privileges() {}

  /** Describes the server, or names what the user lacks to keep a lake there. */
  static String diagnose(Database database) {
    Session session =
        database
            .first(
                SERVER,
                row ->
                    new Session(
                        row.getString(1),
                        row.getString(2),
                        row.getString(3),
                        row.getBoolean(4),
                        row.getBoolean(5)))
            .orElseThrow();
    String user = Sql.identifier(session.user());
    List<String> lacking = new ArrayList<>();
    if (session.isReadOnly()) {
      lacking.add("Its sessions are read-only, as on a standby.");
    }
    if (!session.maySetUp()) {
      lacking.add(
          "It needs: GRANT CREATE ON SCHEMA " + Sql.identifier(session.schema()) + " TO " + user);
    }
    for (String owner : database.list(NOT_OWNED, row -> row.getString(1))) {
      lacking.add("It needs: GRANT " + Sql.identifier(owner) + " TO " + user);
    }
    if (!lacking.isEmpty()) {
      throw Problem.of(
              ErrorCode.CATALOG_ERROR, "The user %s cannot keep a lake in this catalog.", user)
          .withDetails(lacking)
          .withHint(
              "To query the lake, or to defer to it, SELECT on the schema's tables is enough.")
          .toException();
    }
    return "PostgreSQL %s, schema %s, user %s"
        .formatted(session.version(), session.schema(), session.user());
  }
}
