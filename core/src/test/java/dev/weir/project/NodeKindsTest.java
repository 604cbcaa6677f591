package dev.weir.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Freshness;
import dev.weir.project.manifest.Hook;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.Operation;
import dev.weir.project.manifest.Seed;
import dev.weir.project.manifest.Snapshot;
import dev.weir.project.manifest.Source;
import dev.weir.project.refusal.NotSupported;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the kinds of node beyond plain models are parsed into. */
class NodeKindsTest {
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder).file("models/base.sql", "select 1 as id");
  }

  @Test
  void hooksOfEverySpellingRunInOrderAndNameParents() {
    project
        .file("dbt_project.yml", "name: demo\nmodels: {demo: {a: {+pre-hook: {sql: second}}}}")
        .file(
            "models/a.sql",
            "{{ config(pre_hook=[\"{{ ref('base') }} {{ ref('a') }}\", before_begin('first')]) }}");
    Node model = project.node("a");
    assertThat(model.config().hooks(Hook.When.PRE))
        .extracting(Hook::sql)
        .startsWith("first", "second")
        .hasSize(3);
    assertThat(model.parents()).containsExactly("model.demo.base");
  }

  @Test
  void theHooksOfPackagesRunBeforeTheProjects() {
    project
        .file("dbt_project.yml", "name: demo\non-run-end: [one, two]")
        .file("dbt_packages/kit/dbt_project.yml", "name: kit\non-run-end: zero");
    assertThat(project.parse().manifest().operations(Operation.Moment.END))
        .extracting(hook -> hook.code().raw())
        .containsExactly("zero", "one", "two");
  }

  @Test
  void aTargetSchemaIsTakenAsItIs() {
    project.file(
        "snapshots/s.yml",
        "snapshots: [{name: s, relation: ref('base'), config: {target_schema: past, unique_key: id, strategy: check, check_cols: all}}]");
    Snapshot snapshot = (Snapshot) project.node("s");
    assertThat(snapshot.relation()).hasToString("past.s");
    assertThat(snapshot.parents()).containsExactly("model.demo.base");
  }

  @Test
  void aVersionInheritsTheColumnsThatItIncludesWithTheirTests() {
    project
        .file("models/older.sql", "select 1 as id")
        .file(
            "models/s.yml",
            """
            models:
              - name: base
                columns: [{name: id, tests: [unique]}, {name: note, tests: [not_null]}]
                versions:
                  - {v: 9, defined_in: older, columns: [{include: all, exclude: [note]}]}
                  - v: 10
            """);
    assertThat(project.parse().manifest().nodes(DataTest.class))
        .extracting(Node::name)
        .containsExactlyInAnyOrder(
            "unique_base_v9_id", "unique_base_v10_id", "not_null_base_v10_note");
    assertThat(project.render("{{ ref('base').identifier }} {{ ref('base', v=9).identifier }}"))
        .isEqualTo("base_v10 base_v9");
  }

  @Test
  void aTableInheritsFromItsSourceAndItsOverride() {
    project
        .file("dbt_packages/kit/dbt_project.yml", "name: kit")
        .file(
            "dbt_packages/kit/models/s.yml",
            """
            sources:
              - name: raw
                meta: {external_location: "{schema}/{name}.csv"}
                freshness: {warn_after: {count: 1, period: day}, error_after: {count: 2, period: day}}
                tables: [{name: t, config: {freshness: {error_after: null}}}]
            """)
        .file("models/s.yml", "sources: [{name: raw, overrides: kit, schema: landing}]");
    Source table = (Source) project.node("raw.t");
    assertThat(table.externalLocation()).contains("'landing/t.csv'");
    assertThat(table.freshness().warnAfter()).contains(new Freshness.Age(1, Freshness.Period.DAY));
    assertThat(table.freshness().errorAfter()).isEmpty();
  }

  @Test
  void aNodeThatStandsInForADisabledOneTakesItsProperties() {
    project
        .file("dbt_project.yml", "name: demo\nmodels: {kit: {+enabled: false}}")
        .file("dbt_packages/kit/dbt_project.yml", "name: kit")
        .file("dbt_packages/kit/models/base.sql", "select 2")
        .file("dbt_packages/kit/models/s.yml", "models: [{name: base, description: Inherited}]");
    assertThat(project.node("base").definition().description()).isEqualTo("Inherited");
  }

  @Test
  void aPythonModelIsInTheGraphAndCannotRun() {
    project.file(
        "models/fit.py",
        "def model(dbt, session):\n  # dbt.ref('gone')\n  return dbt.ref(\"base\").limit(1)");
    Node model = project.node("fit");
    assertThat(model.parents()).containsExactly("model.demo.base");
    assertThatThrownBy(() -> NotSupported.checkRunnable(model, project.parse().manifest()))
        .hasMessageContaining("The Python model 'fit'");
  }

  @Test
  void theTypeOfAColumnNamedDescriptionIsRendered() {
    project
        .file("seeds/codes.csv", "description")
        .file(
            "seeds/s.yml",
            "seeds: [{name: codes, config: {column_types: {description: \"{{ 'text' }}\"}}}]");
    assertThat(((Seed) project.node("codes")).columnTypes()).containsEntry("description", "text");
  }
}
