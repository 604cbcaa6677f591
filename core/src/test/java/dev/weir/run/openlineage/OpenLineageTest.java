package dev.weir.run.openlineage;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.weir.base.Json;
import dev.weir.cli.Weir;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpenLineageTest {
  private static final String PARENT = "0190a5c2-7e3b-7c1d-9a55-3f2b8c4d6e7f";

  private final List<JsonNode> events = new CopyOnWriteArrayList<>();
  private final Set<String> requests = ConcurrentHashMap.newKeySet();
  private final AtomicInteger status = new AtomicInteger(201);
  private HttpServer server;
  @TempDir private Path folder;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          requests.add(
              exchange.getRequestMethod()
                  + " "
                  + exchange.getRequestURI()
                  + " "
                  + exchange.getRequestHeaders().getFirst("Authorization"));
          events.add(Json.MAPPER.readTree(exchange.getRequestBody()));
          exchange.sendResponseHeaders(status.get(), -1);
          exchange.close();
        });
    server.start();
    write("dbt_project.yml", "{name: shop, models: {+materialized: table}}");
    write("seeds/orders.csv", "city,total\nOslo,5\nOslo,7\n");
    write(
        "models/sales.sql",
        "select city, sum(total) as total from {{ ref('orders') }} group by city");
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void tellsWhatARunHasPublished() {
    build(
        Map.of(
            "OPENLINEAGE_API_KEY",
            "open-sesame",
            "OPENLINEAGE_PARENT_ID",
            "airflow/dag.task/" + PARENT));

    assertThat(requests).containsExactly("POST /api/v1/lineage Bearer open-sesame");
    assertThat(outline())
        .containsExactly(
            "START shop",
            "START seed.shop.orders",
            "COMPLETE seed.shop.orders",
            "START model.shop.sales",
            "COMPLETE model.shop.sales",
            "COMPLETE shop");
    assertThat(events.get(0).at("/run/facets/parent/run/runId").asText()).isEqualTo(PARENT);
    JsonNode model = events.get(4);
    assertThat(model.at("/run/runId")).isEqualTo(events.get(3).at("/run/runId"));
    assertThat(model.at("/run/facets/parent/run/runId")).isEqualTo(events.get(0).at("/run/runId"));
    assertThat(model.at("/inputs/0/name").asText()).isEqualTo("main.orders");
    assertThat(model.at("/outputs/0/facets/schema").findValuesAsText("name"))
        .containsExactly("city", "total");
    assertThat(model.at("/outputs/0/outputFacets/outputStatistics/rowCount").asLong()).isEqualTo(1);
    assertThat(model.at("/outputs/0/facets/columnLineage/fields/total/inputFields"))
        .isEqualTo(
            Json.tree(
                """
                [{"namespace": "weir://shop/dev", "name": "main.orders", "field": "total",
                  "transformations": [{"type": "DIRECT", "subtype": "AGGREGATION", "masking": false}]}]"""));
    assertThat(model.at("/outputs/0/facets/columnLineage/dataset").findValuesAsText("subtype"))
        .containsExactly("GROUP_BY");
  }

  @Test
  void nothingCompletesInARunThatFailsAndNoSecretIsTold() throws IOException {
    write("models/sales.sql", "select hunter2hunter2 from {{ ref('orders') }}");
    build(Map.of("DBT_ENV_SECRET_WORD", "hunter2hunter2"));

    assertThat(outline()).contains("ABORT seed.shop.orders", "FAIL model.shop.sales", "FAIL shop");
    assertThat(events.toString()).contains("not found").doesNotContain("hunter2", "COMPLETE");
  }

  @Test
  void aServerThatRefusesIsAskedOnceAndFailsNoRun() {
    status.set(401);
    Weir.Result result = build(Map.of());

    assertThat(result.code()).isZero();
    assertThat(result.everything())
        .containsOnlyOnce("OpenLineage events are not sent")
        .contains("answered 401");
    assertThat(events).hasSize(1);
  }

  @Test
  void sendsNothingWhenDisabled() {
    assertThat(build(Map.of("OPENLINEAGE_DISABLED", "true")).code()).isZero();
    assertThat(events).isEmpty();
  }

  @Test
  void namesATransportThatItDoesNotHave() {
    Weir weir = new Weir(folder, Map.of("OPENLINEAGE__TRANSPORT__TYPE", "kafka"));
    assertThat(weir.run("seed").everything())
        .contains("OpenLineage events are not sent", "'kafka'");
  }

  private Weir.Result build(Map<String, String> variables) {
    Map<String, String> environment = new HashMap<>(variables);
    environment.put("OPENLINEAGE_URL", "http://127.0.0.1:" + server.getAddress().getPort());
    return new Weir(folder, environment).run("build");
  }

  private List<String> outline() {
    return events.stream()
        .map(event -> event.path("eventType").asText() + " " + event.at("/job/name").asText())
        .toList();
  }

  private void write(String path, String text) throws IOException {
    Files.createDirectories(folder.resolve(path).getParent());
    Files.writeString(folder.resolve(path), text);
  }
}
