package dev.weir.benchmark.models;

import dev.weir.benchmark.Answers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A dbt project of tables in a tree, each with three children and two tests. */
record SmallModels(long seed, int count) {
  static final int ROWS = 1000;
  private static final int CHILDREN = 3;

  void writeTo(Path folder) throws IOException {
    Files.writeString(
        folder.resolve("dbt_project.yml"),
        "{name: small, profile: small, models: {small: {+materialized: table}}}\n");
    Files.writeString(
        folder.resolve("profiles.yml"),
        "small: {target: dev, outputs: {dev: {type: duckdb, path: warehouse.duckdb, threads: 4}}}\n");
    Path models = Files.createDirectories(folder.resolve("models"));
    StringBuilder tests = new StringBuilder("models:\n");
    for (int model = 0; model < count; model++) {
      Files.writeString(
          models.resolve("m" + model + ".sql"),
          query(model, parent -> "{{ ref('m" + parent + "') }}"));
      tests.append(
          "  - name: m"
              + model
              + "\n    columns:\n      - {name: id, data_tests: [unique, not_null]}\n");
    }
    Files.writeString(models.resolve("schema.yml"), tests);
  }

  /** The same work for a bare DuckDB: each table is written as Parquet, and tested in one scan. */
  String script() {
    return IntStream.range(0, count)
        .mapToObj(
            model ->
                """
                create table m%1$s as %2$s; copy m%1$s to 'm%1$s.parquet';
                select count(*) - count(distinct id) from m%1$s;
                """
                    .formatted(model, query(model, parent -> "m" + parent)))
        .collect(Collectors.joining());
  }

  /** A query for one text that stands for every row of every table. */
  String fingerprint(IntFunction<String> table) {
    String rows =
        IntStream.range(0, count)
            .mapToObj(model -> "select " + model + " as model, * from " + table.apply(model))
            .collect(Collectors.joining(" union all ", "(", ")"));
    return Answers.fingerprint("model, id, kind, amount, label", rows);
  }

  private String query(int model, IntFunction<String> parent) {
    if (model < CHILDREN) {
      return "select range as id, range %% 7 as kind, (range * %s + %s) %% 1009 as amount, 'row ' || range as label from range(%s)"
          .formatted(model + 2, seed % 1009, ROWS);
    }
    return "select id, kind, amount + %s as amount, label from %s"
        .formatted(model, parent.apply(model / CHILDREN - 1));
  }
}
