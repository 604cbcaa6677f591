package dev.weir.benchmark.sources;

import com.google.errorprone.annotations.MustBeClosed;
import dev.weir.base.Sql;
import dev.weir.benchmark.Answers;
import dev.weir.benchmark.Duck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;

/**
 * The rows that every source holds. Each file of them is made once, when it is first needed.
 *
 * @param folder where those files are kept
 */
record Orders(long seed, long rows, Path folder) {
  /** Valid in every database that is measured. */
  static final String COLUMNS =
      "id bigint, customer_id integer, ordered_on date, status varchar(16),"
          + " amount decimal(12,2), note varchar(64)";

  /** A source without types leaves them to inference, which may choose wider ones. */
  private static final String COMPARED =
      "id::bigint, customer_id::bigint, ordered_on::date, status, amount::decimal(38,9), note";

  /** No value is null or needs quotes in CSV. */
  String query() {
    return """
        select id, (chance %% 50000)::integer as customer_id,
          date '2023-01-01' + (chance // 50000 %% 1461)::integer as ordered_on,
          ['placed', 'paid', 'shipped', 'returned'][(1 + (chance >> 62))::integer] as status,
          ((hash(chance) %% 1000000)::integer * 0.01)::decimal(12,2) as amount,
          'order ' || hex(hash(chance, 1)) as note
        from (select range as id, hash(hash(range), %d) as chance from range(%d))"""
        .formatted(seed, rows);
  }

  static String fingerprint(String source) {
    return Answers.fingerprint(COMPARED, source);
  }

  String answer() throws SQLException {
    return Duck.value(fingerprint(Sql.enclosed(query())));
  }

  Path csv() throws SQLException {
    return file("csv", "format csv");
  }

  Path jsonLines() throws SQLException {
    return file("jsonl", "format json");
  }

  /** With the field ids that Iceberg needs. */
  Path parquet() throws SQLException {
    return file(
        "parquet",
        "field_ids {id: 1, customer_id: 2, ordered_on: 3, status: 4, amount: 5, note: 6}");
  }

  /** The texts of each row's values. */
  @MustBeClosed
  Stream<String[]> texts() throws IOException, SQLException {
    return Files.lines(csv()).skip(1).map(line -> line.split(",", -1));
  }

  /**
   * @param options those of DuckDB's COPY
   */
  Path writeTo(Path file, String options) throws SQLException {
    Duck.execute("copy (%s) to %s (%s)".formatted(query(), Sql.literal(file.toString()), options));
    return file;
  }

  private Path file(String ending, String options) throws SQLException {
    Path file = folder.resolve("orders" + rows + "." + ending);
    return Files.exists(file) ? file : writeTo(file, options);
  }
}
