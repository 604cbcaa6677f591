package dev.weir.connectors.spark;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.Json;
import dev.weir.cli.Weir;
import dev.weir.connectors.s3.SeaweedServer;
import dev.weir.lake.TestCatalog;
import dev.weir.load.Served;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/**
 * One project through three deliveries, on a Spark cluster with the catalog in PostgreSQL and the
 * data on S3, and on DuckDB with a local lake. Each run and each table must come out the same.
 */
class SharedLakeTest {
  @RegisterExtension static final Served<SeaweedServer> S3 = new Served<>(SeaweedServer::new);

  private static final Map<String, String> PROJECT =
      Map.of(
          "dbt_project.yml",
          "name: shop",
          "loads/raw.yml",
          """
          loads:
            - name: raw.orders
              from: {files: landing/*.csv}
              where: status != 'test'
              columns: {amount: "decimal(9,2)"}
              mode: upsert
              key: [id]
              order_by: version
              partition_by: [month(day)]
              tolerate: 50%""",
          "models/open_orders.sql",
          """
          {{ config(engine='duckdb') }}
          from {{ source('raw', 'orders') }} select id, id // 2 as pair, amount where status != 'paid'""",
          "models/pairs.sql",
          """
          {{ config(materialized='table') }}
          select pair, count(*) as orders, max(amount) as most from {{ ref('open_orders') }} group by pair""",
          "models/total.sql",
          """
          {{ config(materialized='table', engine='duckdb') }}
          from {{ ref('pairs') }} select sum(orders) as orders""",
          "snapshots/statuses.sql",
          """
          {% snapshot statuses %}
          {{ config(unique_key='id', strategy='check', check_cols=['status']) }}
          select id, status from {{ source('raw', 'orders') }}
          {% endsnapshot %}""",
          "tests/no_refund.sql",
          "select pair, most from {{ ref('pairs') }} where most < 0");

  private static final String HEADER = "id,version,day,status,amount\n";

  private static final List<String> TABLES =
      List.of(
          "select * exclude (_loaded_at) from raw.orders",
          "select _source_file, _line, _record from raw.orders__quarantine",
          "from pairs",
          "from total",
          "select id, status, dbt_valid_to is null from statuses",
          "select table_name, column_name, data_type from information_schema.columns");

  private final List<Weir> lakes = new ArrayList<>();

  @Test
  void bothEnginesGiveTheSameTablesAndLedgers(@TempDir Path local, @TempDir Path shared)
      throws IOException {
    lakes.addAll(List.of(Weir.in(local), Weir.in(shared)));
    for (Map.Entry<String, String> file : PROJECT.entrySet()) {
      write(file.getKey(), file.getValue());
    }
    Files.writeString(
        shared.resolve("weir.yml"),
        "engine: spark\n%slake: {catalog: '%s', warehouse: 's3://landing/lake', storage: %s}"
            .formatted(TestCluster.yaml(), TestCatalog.POSTGRESQL.create(), S3.get().storage()));

    JsonNode first =
        deliver(
            "1",
            """
            1,1,2026-01-05,open,10.50
            2,1,2026-01-06,open,2.25
            2,1,2026-01-06,open,2.25
            3,1,2026-02-07,open,7.00
            4,1,2026-02-08,test,1.00
            5,1,2026-02-09,open,1.234
            """);
    assertThat(first.get("status").asText()).isEqualTo("published");
    assertThat(ledgerOf(first))
        .contains("read=6", "filtered=1", "duplicate=1", "quarantined=1", "inserted=3");
    assertThat(
            first
                .get("nodes")
                .valueStream()
                .map(node -> node.get("name").asText() + " " + node.get("engine").asText()))
        .containsExactlyInAnyOrder(
            "raw.orders spark",
            "open_orders duckdb",
            "pairs spark",
            "no_refund spark",
            "total duckdb",
            "statuses spark");

    JsonNode second =
        deliver(
            "2",
            """
            1,2,2026-01-05,paid,10.50
            2,0,2026-01-06,paid,2.25
            3,1,2026-02-07,open,7.00
            6,1,2026-03-01,open,3.00
            """);
    assertThat(ledgerOf(second)).contains("updated=1", "stale=1", "unchanged=1", "inserted=1");
    List<String> published = same(SharedLakeTest::tables);
    assertThat(published.get(4)).contains("1,open,false", "1,paid,true");

    JsonNode third = deliver("3", "8,1,2026-03-02,open,-4.00\n");
    assertThat(third.get("status").asText()).isEqualTo("held");
    assertThat(same(SharedLakeTest::tables)).isEqualTo(published);
    String staged = same(weir -> rows(weir, "from failures.no_refund", "--run", "last"));
    assertThat(staged).endsWith("4,-4.00\n");
    assertThat(S3.get().objects("lake/__weir_scratch")).isEmpty();
  }

  /** Builds both lakes with one more file, and gives the record of the run on the cluster. */
  private JsonNode deliver(String name, String rows) throws IOException {
    write("landing/" + name + ".csv", HEADER + rows);
    List<JsonNode> runs = new ArrayList<>();
    same(
        weir -> {
          Weir.Result build = weir.run("build");
          JsonNode run = Json.tree(weir.run("runs", "last", "--json").output());
          assertThat(run.get("status").asText()).as(build.everything()).isIn("published", "held");
          runs.add(run);
          return run.get("nodes")
              .valueStream()
              .map(
                  node ->
                      Stream.of("name", "status", "rows", "ledger")
                          .map(node::path)
                          .toList()
                          .toString())
              .sorted()
              .toList();
        });
    return runs.get(1);
  }

  private <T> T same(Function<Weir, T> look) {
    T onDuckDb = look.apply(lakes.get(0));
    assertThat(look.apply(lakes.get(1))).isEqualTo(onDuckDb);
    return onDuckDb;
  }

  private static List<String> ledgerOf(JsonNode run) {
    return run.findValue("ledger").propertyStream().map(Object::toString).toList();
  }

  private static List<String> tables(Weir weir) {
    return TABLES.stream().map(query -> rows(weir, query)).toList();
  }

  private static String rows(Weir weir, String query, String... flags) {
    List<String> words =
        new ArrayList<>(List.of("sql", "from (" + query + ") order by all", "--format", "csv"));
    words.addAll(List.of(flags));
    Weir.Result result = weir.run(words);
    assertThat(result.code()).as(result.everything()).isZero();
    return result.output();
  }

  private void write(String name, String text) throws IOException {
    for (Weir weir : lakes) {
      Path file = weir.folder().resolve(name);
      Files.createDirectories(file.getParent());
      Files.writeString(file, text);
      // A load waits until its files are a second old.
      Files.setLastModifiedTime(file, FileTime.from(Instant.now().minusSeconds(2)));
    }
  }
}
