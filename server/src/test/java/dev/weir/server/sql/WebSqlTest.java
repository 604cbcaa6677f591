package dev.weir.server.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.server.Client;
import dev.weir.server.Clinic;
import dev.weir.server.Served;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(Clinic.class)
class WebSqlTest {
  private final Served served;

  WebSqlTest(Served served) {
    this.served = served;
  }

  private Client.Reply ask(String sql) {
    return served.operator().post("/api/sql", Map.of("sql", sql));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
      select email from raw.people where id = 2; => [["bob@zqx.org"]]
      select count(*), null, now() is null from lake.main.contacts => [["4",null,"false"]]
      with recursive up(n) as (select 1 union select n + 1 from up where n < 2) from up => [["1"],["2"]]
      pivot (select ward, fee from raw.visits) on ward using sum(fee) => [["-9.5","30.0"]]
      select column_name from (describe lists) limit 1 => [["city"]]
      select rank() over (order by fee), ward like 'n%' from raw.visits order by 1 limit 1 => [["1","true"]]
      select 1 as a, 2 as a -- the same name twice => [["1","2"]]
      """)
  void aQueryReadsTheLake(String sql, String rows) {
    assertThat(ask(sql).json().get("rows")).hasToString(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
      from read_csv('landing/people/1.csv') => table function read_csv is refused
      from 'landing/people/1.csv' => has no table or view landing/people/1.csv
      from glob('lake/**') => table function glob is refused
      select (from read_parquet('lake/warehouse/**/*.parquet') limit 1) => read_parquet is refused
      describe from read_text('weir.yml') => read_text is refused
      from query('select 1') => table function query is refused
      from duckdb_secrets() => duckdb_secrets is refused
      from duckdb_views => has no table or view duckdb_views
      from (with duckdb_views as (select 1) from duckdb_views), duckdb_views => has no table or view
      from pg_settings => has no table or view pg_settings
      from information_schema.views => has no table or view
      from elsewhere.main.anything => has no table or view
      select current_setting('temp_directory') => no function current_setting here
      select 'temp_directory'.current_setting() => no function current_setting here
      select getenv('WEIR_TOKEN') => no function getenv here
      select pg_get_viewdef(1) => no function pg_get_viewdef here
      select weir_decrypt(_record) from raw.people__quarantine => no function weir_decrypt here
      select weir_token('a') => no function weir_token here
      show temp_directory => Only SHOW TABLES
      explain from raw.people => EXPLAIN is refused
      copy raw.people to 'out.csv' => COPY is refused
      set memory_limit = '9GB' => SET is refused
      select 1; select 2 => Only one statement
      select 1) union all (select 2 => syntax error
      from from_file => file system operations are disabled
      from raw.peple => Did you mean 'raw.people'?
      select list(range) from range(1000000000) => more than 100 MB of memory
      select len(range(100000000)) => more than 100 MB of memory
      select repeat('x', 2000000) => longer than a megabyte
      select repeat('x', 900000) from range(30) => larger than 20 MB
      """)
  void anythingElseIsRefused(String sql, String cause) {
    Client.Reply reply = ask(sql);
    assertThat(reply.body()).contains(cause);
    assertThat(reply.status()).isEqualTo(400);
  }

  @Test
  void anAnswerSaysThatItIsCutShort() {
    JsonNode endless = ask("from range(1000000000000)").json();
    assertThat(endless.get("rows")).hasSize(100);
    assertThat(endless.get("truncated").asBoolean()).isTrue();
    assertThat(endless.get("columns")).hasToString("[{\"name\":\"range\",\"type\":\"BIGINT\"}]");
    assertThat(ask("from range(100)").json().get("truncated").asBoolean()).isFalse();
    assertThat(ask("SHOW TABLES").body()).contains("raw.people");
  }

  @Test
  void aQueryReadsAPastState() {
    Map<String, String> past = Map.of("sql", "select count(*) from raw.people", "at", "untagged");
    assertThat(served.operator().post("/api/sql", past).json().get("rows"))
        .hasToString("[[\"3\"]]");
    assertThat(
            served.operator().post("/api/sql", Map.of("sql", "select 1", "at", "never")).status())
        .isEqualTo(404);
  }

  @Test
  void textStaysTextInASpreadsheet() {
    Client.Reply file =
        download("select note as \"=name\", fee from raw.visits order by day, ward", "csv");
    assertThat(file.header("Content-Disposition")).isEqualTo("attachment; filename=\"query.csv\"");
    assertThat(file.body())
        .isEqualTo("\uFEFF'=name,fee\n'=1+1,10.5\n'@SUM(A1),-20.0\nhéllo,30.0\n");
  }

  @Test
  void aDownloadIsWholeOrRefused() {
    assertThat(download("from range(1000)", "json").json()).hasSize(1000);
    assertThat(download("from range(3)", "parquet").body()).startsWith("PAR1");
    assertThat(download("from range(3)", "xlsx").body()).startsWith("PK");
    assertThat(download("from range(1001)", "csv").body()).contains("at most 1,000 rows");
    assertThat(download("select 1", "pdf").body()).contains("csv, xlsx, json or parquet");
  }

  @Test
  void aCubeIsSliced() {
    assertThat(served.viewer().get("/api/cubes").json().at("/cubes/0/name").asText())
        .isEqualTo("fees");
    JsonNode pivot =
        served
            .viewer()
            .post(
                "/api/cubes/fees/pivot",
                Map.of("rows", List.of("day"), "fixed", Map.of("ward", "north")))
            .json();
    assertThat(pivot.at("/lines/1/total")).hasToString("[\"-20.0\"]");
    assertThat(pivot.at("/total/total")).hasToString("[\"-9.5\"]");
    assertThat(served.viewer().post("/api/cubes/feez/pivot", Map.of()).body())
        .contains("Did you mean 'fees'?");
  }

  private Client.Reply download(String sql, String format) {
    return served.viewer().post("/api/sql/download", Map.of("sql", sql, "format", format));
  }
}
