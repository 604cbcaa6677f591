package dev.weir.faults;

import dev.weir.base.Folders;
import dev.weir.cli.Weir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A small project that has every kind of write, always at one path, since a lake names its own. */
record Shop(Path folder) {
  private static final Map<String, String> FILES =
      Map.of(
          "dbt_project.yml",
          "name: shop\nmodels: {+materialized: table}",
          "loads/raw.yml",
          """
          loads:
            - name: raw.people
              from: {files: landing/people-*.csv, settle: 0}
              mode: upsert
              key: [id]
              deleted_when: town = 'gone'
              pii: {id: {subject: person}}
            - name: raw.orders
              from: {files: landing/orders-*.csv, settle: 0}
              columns: {amount: integer}
              tolerate: 1""",
          "models/placed.sql",
          """
          {{ config(materialized='incremental', unique_key='id') }}
          select * exclude (_loaded_at, _source_file) from {{ source('raw', 'orders') }}""",
          "models/total.sql",
          "select count(*) as orders, sum(amount) as amount from {{ ref('placed') }}",
          "models/towns.sql",
          "{{ config(materialized='view') }} select town from {{ source('raw', 'people') }}",
          "snapshots/moves.sql",
          """
          {% snapshot moves %}{{ config(unique_key='id', strategy='check', check_cols=['town']) }}
          select id, town from {{ source('raw', 'people') }}{% endsnapshot %}""",
          "tests/positive.sql",
          "select * from {{ ref('placed') }} where amount <= 0");

  /** For each relation, the columns that no clock fills. */
  private static final Map<String, String> CONTENT =
      Map.of(
          "raw.people", "id, town",
          "raw.orders", "id, person, amount",
          "raw.orders__quarantine", "_record",
          "placed", "id, person, amount",
          "total", "orders, amount",
          "towns", "town",
          "moves", "id, town, dbt_valid_to is null");

  void create() throws IOException {
    Folders.delete(Files.createDirectories(folder));
    for (Map.Entry<String, String> file : FILES.entrySet()) {
      write(file.getKey(), file.getValue());
    }
    deliver(
        1, "id,town\np1,Ulm\np2,Jena\np3,Bonn", "id,person,amount\n1,p1,10\n2,p2,20\n3,p3,lots");
  }

  void deliver(int number, String people, String orders) throws IOException {
    write("landing/people-" + number + ".csv", people);
    write("landing/orders-" + number + ".csv", orders);
  }

  Weir.Result run(List<String> arguments) {
    return Weir.in(folder).run(arguments);
  }

  /** Runs a command that must end with a code, and gives its output. */
  String expect(int code, String... arguments) {
    Weir.Result result = run(List.of(arguments));
    if (result.code() != code) {
      throw new AssertionError(
          "`weir %s` ended with %d:\n%s"
              .formatted(String.join(" ", arguments), result.code(), result.everything()));
    }
    return result.output();
  }

  /** Every row that a reader sees, in one read. */
  String rows(String... state) {
    String query =
        CONTENT.entrySet().stream()
            .map(
                table ->
                    "select concat_ws(' ', '%s', %s) from %1$s"
                        .formatted(table.getKey(), table.getValue()))
            .collect(Collectors.joining(" union all ", "", " order by 1"));
    Weir.Result result =
        run(Stream.concat(Stream.of("sql", query, "--format", "csv"), Stream.of(state)).toList());
    if (result.code() == 0) {
      return result.output().lines().skip(1).collect(Collectors.joining("\n"));
    }
    String tables = "select count(*) as tables from information_schema.tables";
    Weir.Result listed = run(List.of("sql", tables, "--format", "csv"));
    return listed.output().lines().toList().equals(List.of("tables", "0"))
        ? "no tables"
        : "unreadable: " + result.everything();
  }

  void copyTo(Path place) throws IOException {
    copy(folder, place);
  }

  void resetFrom(Path place) throws IOException {
    copy(place, folder);
  }

  private void write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.resolveSibling("."));
    Files.writeString(file, text + "\n");
  }

  private static void copy(Path from, Path to) throws IOException {
    Folders.delete(Files.createDirectories(to));
    try (Stream<Path> paths = Files.walk(from)) {
      for (Path path : paths.toList()) {
        Files.copy(path, to.resolve(from.relativize(path)), StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
  }
}
