package dev.weir.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Folders;
import dev.weir.cli.Weir;
import dev.weir.connectors.s3.SeaweedServer;
import dev.weir.lake.TestCatalog;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedLakeTest {
  @Test
  void aLakeInPostgreSqlAndS3IsServedWithoutItsCredentials(
      @TempDir Path project, @TempDir Path objects) throws Exception {
    try (SeaweedServer store = new SeaweedServer(objects)) {
      Stages.write(
          project,
          "weir.yml",
          "lake: {catalog: '%s', warehouse: 's3://landing/lake', storage: %s}\n"
              .formatted(TestCatalog.POSTGRESQL.create(), store.storage()));
      Map<String, String> environment = new HashMap<>(Served.withTokens(project).environment());
      environment.put("AWS_EC2_METADATA_DISABLED", "true");
      Weir weir = new Weir(project, environment);
      Stages.play("people", weir);
      Folders.delete(project.resolve(".weir/cache"));
      try (Served served = new Served(weir)) {
        Map<String, String> query =
            Map.of("sql", "select left(address, 7), city from contacts where id = 2");
        assertThat(served.viewer().post("/api/sql", query).json().get("rows"))
            .hasToString("[[\"hidden_\",\"Graz\"]]");
        assertThat(served.operator().post("/api/sql", query).json().get("rows"))
            .hasToString("[[\"bob@zqx\",\"Graz\"]]");
        assertThat(
                served.viewer().post("/api/sql/download", Map.of("sql", "from raw.people")).body())
            .contains("Bern")
            .doesNotContain(Clinic.MARK);
        assertThat(
                served.operator().get("/iceberg/v1/namespaces/raw/tables/people").json().toString())
            .contains("s3://")
            .doesNotContain(SeaweedServer.KEY);
        assertThat(
                served.viewer().get("/api/audit?limit=1").json().at("/entries/0/action").asText())
            .isEqualTo("published");
        assertThat(served.viewer().get("/metrics").body())
            .contains("weir_table_rows{table=\"raw.people\"} 2.0");
      }
    }
  }
}
