package dev.weir.lake.jobs;

import dev.weir.base.Slot;
import dev.weir.lake.database.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reaches one job's rows. Each statement ends in its conditions, to which the job's are added. */
record JobRows(Database database, String scope, String job) {
  private static final String OWN = " scope = ? AND job = ?";

  /**
   * @param query up to and with its last {@code WHERE} or {@code AND}
   * @param order what follows the conditions
   */
  <T> List<T> list(String query, String order, Database.RowReader<T> reader, Object... values) {
    return database.list(query + OWN + " " + order, reader, withOwn(values));
  }

  /** Runs a statement, given up to and with its last {@code WHERE} or {@code AND}. */
  void change(String statement, @Nullable Object... values) {
    touch();
    database.execute(statement + OWN, withOwn(values));
  }

  /** Runs a statement whose last two values are the scope and the job. */
  void insert(String statement, @Nullable Object... values) {
    touch();
    database.execute(statement, withOwn(values));
  }

  /** Sets columns of one firing. */
  void update(Slot slot, String assignments, @Nullable Object... values) {
    List<@Nullable Object> all = new ArrayList<>(Arrays.asList(values));
    all.addAll(List.of(slot.start(), slot.end()));
    change(
        "UPDATE weir_firings SET " + assignments + " WHERE starts = ? AND ends = ? AND",
        all.toArray());
  }

  void touch() {
    database.execute(
        "INSERT INTO weir_jobs (scope, job, revision) VALUES (?, ?, 1)"
            + " ON CONFLICT (scope, job) DO UPDATE SET revision = weir_jobs.revision + 1",
        scope,
        job);
  }

  static @Nullable Instant time(ResultSet row, String column) throws SQLException {
    Long milliseconds = Database.nullableLong(row, column);
    return milliseconds == null ? null : Instant.ofEpochMilli(milliseconds);
  }

  static Slot slot(ResultSet row) throws SQLException {
    return new Slot(
        Instant.ofEpochMilli(row.getLong("starts")), Instant.ofEpochMilli(row.getLong("ends")));
  }

  private @Nullable Object[] withOwn(@Nullable Object... values) {
    List<@Nullable Object> all = new ArrayList<>();
    for (Object value : values) {
      if (value instanceof Instant time) {
        all.add(time.toEpochMilli());
      } else {
        all.add(value instanceof Enum<?> constant ? constant.name() : value);
      }
    }
    all.addAll(List.of(scope, job));
    return all.toArray();
  }
}
