package dev.weir.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.project.artifacts.ManifestFile;
import dev.weir.project.manifest.Node;
import dev.weir.project.select.IndirectSelection;
import dev.weir.project.select.Selector;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Selects from a project with every kind of node, against the manifest that it first had. */
class StateSelectionTest {
  private static final String PROPERTIES =
      """
      groups: [{name: money, owner: {name: finance}}]
      models:
        - {name: sales, config: {group: money, access: public, tags: [daily]}}
        - name: report
          config: {contract: {enforced: true}}
          columns: [{name: id, data_type: int}]
          versions: [{v: 1}, {v: 2}]
      unit_tests:
        - {name: adds_up, model: sales, given: [{input: "ref('rates')"}], expect: {rows: [{id: 1}]}}
      exposures: [{name: board, type: dashboard, owner: {name: finance}, depends_on: ["ref('report')"]}]
      semantic_models:
        - {name: facts, model: "ref('rates')", measures: [{name: total, agg: sum, create_metric: true}]}
      saved_queries: [{name: monthly, query_params: {metrics: [total]}}]
      """;

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    project =
        new Sandbox(folder)
            .stateIn("before")
            .file(
                "dbt_project.yml",
                "name: demo\nmodels: {+materialized: \"{{ var('kind', 'view') }}\"}")
            .file("seeds/rates.csv", "id\n1\n")
            .file(
                "macros/outer.sql",
                "{% macro outer() %}{{ adapter.dispatch('inner')() }}{% endmacro %}")
            .file("macros/inner.sql", "{% macro default__inner() %}1{% endmacro %}")
            .file("models/sales.sql", "select {{ outer() }} as id from {{ ref('rates') }}")
            .file("models/report_v1.sql", "select 1 as id")
            .file("models/report.sql", "select id from {{ ref('sales') }}")
            .file("models/properties.yml", PROPERTIES);
    ByteArrayOutputStream saved = new ByteArrayOutputStream();
    ManifestFile.write(saved, project.settings(), project.parse().manifest(), Map.of());
    project.file("before/manifest.json", saved.toString(StandardCharsets.UTF_8));
  }

  @ParameterizedTest
  @CsvSource({
    "state:modified, ''",
    "group:money, sales",
    "access:public, sales",
    "report, report.v1 report.v2",
    "report_v1, report.v1",
    "version:latest, report.v2",
    "version:old, report.v1",
    "1+exposure:board, board report.v2",
    "+saved_query:demo.monthly, facts monthly rates total",
    "metric:total semantic_model:facts unit_test:adds*, adds_up facts total",
    "test_type:unit, adds_up"
  })
  void methodsPickTheirNodes(String criteria, String expected) {
    assertThat(select(criteria)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          models/extra.sql     | select 2                                    | new             | extra
          seeds/rates.csv      | id                                          | modified.body   | rates
          macros/inner.sql     | {% macro default__inner() %}2{% endmacro %} | modified.macros | sales
          macros/duckdb.sql    | {% macro duckdb__inner() %}2{% endmacro %}  | modified        | sales
          models/report_v1.sql | {{ config(alias='old') }} select 1 as id    | modified.relation | report.v1
          models/report_v1.sql | {{ config(alias='old') }} select 1 as id    | modified.configs | ``
          models/report_v1.sql | {{ config(pre_hook='select 1') }} select 1  | modified.configs | report.v1
          """)
  void aChangeSelectsWhatItTouches(String file, String text, String state, String expected) {
    project.file(file, text);
    assertThat(select("state:" + state)).isEqualTo(expected);
  }

  @Test
  void aConfigThatOnlyRendersOtherwiseIsNoChange() {
    project.vars("{kind: table}");
    assertThat(select("state:modified")).isEmpty();
  }

  @Test
  void breakingAVersionedContractIsAnError() {
    project.file("models/properties.yml", PROPERTIES.replace("data_type: int", "data_type: text"));
    assertThatThrownBy(() -> select("state:modified"))
        .hasMessageContaining("id was int and is text");
  }

  @Test
  void resultsAndDeferredRelationsComeFromTheState() {
    project.file(
        "before/run_results.json",
        "{\"results\": [{\"unique_id\": \"model.demo.sales\", \"status\": \"error\"}]}");
    assertThat(select("result:error")).isEqualTo("sales");
    assertThat(project.settings().state().deferred("model.demo.report.v1").orElseThrow().relation())
        .hasToString("main.report_v1");
  }

  @Test
  void aSourceWithNewerRowsIsFresher() {
    String result =
        "{\"results\": [{\"unique_id\": \"source.demo.raw.t\", \"max_loaded_at\": \"2026-01-01T10:00:00%s\"}]}";
    project
        .file("models/sources.yml", "sources: [{name: raw, tables: [{name: t}]}]")
        .file("before/sources.json", result.formatted("+00:00"))
        .file("target/sources.json", result.formatted("+01:00"));
    assertThat(select("source_status:fresher")).isEmpty();
    project.file("target/sources.json", result.formatted("-01:00"));
    assertThat(select("source_status:fresher")).isEqualTo("raw.t");
  }

  @Test
  void aMissingOrBrokenStateIsRefused() {
    assertThatThrownBy(() -> select("state:modifed"))
        .hasMessageContaining("Did you mean 'modified'?");
    assertThatThrownBy(() -> select("result:fail")).hasMessageContaining("no run_results.json");
    project.file("before/manifest.json", "{");
    assertThatThrownBy(() -> select("state:new")).hasMessageContaining("no artifact");
  }

  @Test
  void namedSelectorsCombineAndInherit() {
    project.file(
        "selectors.yml",
        """
        selectors:
          - {name: daily, definition: {method: tag, value: daily, children: true, children_depth: 1}}
          - name: usual
            default: true
            definition:
              union: [{method: selector, value: daily}, rates, {exclude: [{test_type: unit}]}]
          - {name: loop, definition: {method: selector, value: loop}}
        """);
    assertThat(select(List.of(), Optional.of("daily"))).isEqualTo("adds_up report.v2 sales");
    assertThat(select(List.of(), Optional.empty())).isEqualTo("rates report.v2 sales");
    assertThat(select("rates")).isEqualTo("rates");
    assertThatThrownBy(() -> select(List.of(), Optional.of("loop"))).hasMessageContaining("cycle");
    assertThatThrownBy(() -> select(List.of(), Optional.of("dayly")))
        .hasMessageContaining("Did you mean 'daily'?");
  }

  private String select(String criteria) {
    return select(List.of(criteria), Optional.empty());
  }

  private String select(List<String> criteria, Optional<String> name) {
    Project parsed = project.parse();
    return new Selector(criteria, List.of(), Optional.of(IndirectSelection.EMPTY), name)
        .apply(parsed.manifest(), parsed.settings(), event -> {}).stream()
            .map(Node::name)
            .sorted()
            .collect(Collectors.joining(" "));
  }
}
