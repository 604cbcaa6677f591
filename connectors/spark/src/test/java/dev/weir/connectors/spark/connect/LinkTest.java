package dev.weir.connectors.spark.connect;

import static dev.weir.engine.Workbench.problemOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Cancellation;
import dev.weir.base.Problem;
import dev.weir.base.SparkSettings;
import dev.weir.connectors.spark.TestCluster;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LinkTest {
  @Test
  void namesAMissingIcebergRuntime() {
    SparkSettings server = new SparkSettings(TestCluster.remote(), Map.of(), Duration.ZERO);
    Map<String, String> settings = Map.of("spark.sql.catalog.weir_scratch", "absent.SparkCatalog");
    try (Link link = Link.open(server, settings, new Cancellation())) {
      String query = "select * from weir_scratch.file.rows";

      Problem problem = problemOf(() -> link.call(query, spark -> spark.sql(query).schema()));

      assertThat(problem.text()).contains("lacks Iceberg's runtime", "iceberg-spark-runtime");
    }
  }

  @Test
  void aWrongTokenIsNamedAndNotShown() {
    String remote = TestCluster.remote().replaceFirst("token=.*", "token=hush");

    assertThat(
            problemOf(
                    () ->
                        Link.open(
                            new SparkSettings(remote, Map.of(), Duration.ZERO),
                            Map.of("spark.sql.ansi.enabled", "true"),
                            new Cancellation()))
                .text())
        .contains("refuses entry", "Check the token")
        .doesNotContain("hush");
  }

  @Test
  void aMalformedUrlIsNotQuoted() {
    SparkSettings server =
        new SparkSettings("sc://127.0.0.1:1/;token=hush^hush", Map.of(), Duration.ZERO);

    assertThat(problemOf(() -> Link.open(server, Map.of(), new Cancellation())).text())
        .contains("refuses the URL of sc://127.0.0.1:1.")
        .doesNotContain("hush");
  }
}
