package dev.weir.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.RelationName;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.Seed;
import dev.weir.project.manifest.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParsingTest {
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  @Test
  void specificConfigsBeatGeneralOnesWhileTagsAndMetaMerge() {
    project
        .variable("KIND", "table")
        .file(
            "dbt_project.yml",
            """
            name: demo
            models:
              +meta: {owner: all, tier: 3}
              demo:
                tags: one
                +schema: general
                marts:
                  materialized: "{{ env_var('KIND') }}"
                  +schema: null
                  +alias: from_project
            """)
        .file(
            "models/marts/s.yml",
            """
            models:
              - name: a
                meta: {partition_by: [month(day)]}
                config: {tags: [two], alias: from_properties, meta: {tier: 2}}
            """)
        .file("models/marts/a.sql", "{{ config(tags='three', alias='b', meta={'tier': 1}) }}");

    Model model = (Model) project.node("a");

    assertThat(model.materialization()).isEqualTo(Model.Materialization.TABLE);
    assertThat(model.relation()).isEqualTo(new RelationName("main", "b"));
    assertThat(model.config().tags()).containsExactly("one", "two", "three");
    assertThat(model.partitionBy()).containsExactly("month(day)");
    assertThat(model.config().plain().get("meta"))
        .isEqualTo(Map.of("owner", "all", "tier", 1L, "partition_by", List.of("month(day)")));
  }

  @Test
  void theProjectOverridesEvenWhatAPackagesModelSetsItself() {
    project
        .file("dbt_project.yml", "name: demo\nmodels: {kit: {+materialized: table}}")
        .file("dbt_packages/kit/dbt_project.yml", "name: kit")
        .file("dbt_packages/kit/models/a.sql", "{{ config(materialized='ephemeral') }}");

    assertThat(((Model) project.node("a")).materialization())
        .isEqualTo(Model.Materialization.TABLE);
  }

  @Test
  void namingMacrosAreAskedForEachNodeThatTheyLookAt() {
    project
        .file(
            "macros/names.sql",
            """
            {% macro generate_schema_name(custom, node) %} {{ node.fqn[1] }} {% endmacro %}
            {% macro default__generate_alias_name(custom, node) %}
              {{ node.schema }}_{{ node.config.get('materialized') }}
            {% endmacro %}
            """)
        .file("models/one/a.sql", "select 1")
        .file("models/two/b.sql", "{{ config(database='archive') }}");

    assertThat(project.parse().manifest().nodes(Model.class).stream().map(Model::relation))
        .containsExactly(
            new RelationName("one", "one_view"), new RelationName("archive__two", "two_view"));
  }

  @Test
  void aLoadFillsItsSourceWhereverThatPointsAndDeclaresItIfNeedBe() {
    project
        .file(
            "models/s.yml",
            "sources: [{name: raw, schema: landing, tables: [{name: a, identifier: a2}, {name: z}]}]")
        .file(
            "loads/l.yml",
            """
            loads:
              - {name: raw.a, from: {files: a.csv}}
              - {name: raw.b, from: {files: b.csv}}
              - {name: web.c, from: {files: "{{ var('folder', 'in') }}/c.csv"}}
            """);

    assertThat(project.parse().manifest().nodes(Source.class))
        .map(source -> source.name() + " " + source.relation() + " " + source.load().isPresent())
        .containsExactly(
            "raw.a landing.a2 true",
            "raw.b landing.b true",
            "raw.z landing.z false",
            "web.c web.c true");
  }

  @Test
  void seedsAndTestsHaveTypedConfigs() {
    project
        .file(
            "dbt_project.yml",
            "name: demo\nseeds: {+column_types: {zip: text}}\ntests: {+error_if: '> 9'}")
        .file("seeds/a.csv", "zip;id")
        .file("seeds/a.md", "{% docs zip %} A postcode. {% enddocs %}")
        .file(
            "seeds/s.yml",
            """
            seeds:
              - name: a
                config: {delimiter: ";", column_types: {id: int}}
                columns:
                  - name: zip
                    description: "{{ doc('zip') }}"
                    data_tests:
                      - not_null: {severity: warn, config: {limit: "{{ 2 + 3 }}", where: id > 1}}
            """);

    Seed seed = (Seed) project.node("a");
    DataTest test = (DataTest) project.node("not_null_a_zip");

    assertThat(seed.columnTypes()).isEqualTo(Map.of("zip", "text", "id", "int"));
    assertThat(seed.delimiter()).isEqualTo(";");
    assertThat(seed.definition().columns().get(0).description()).isEqualTo("A postcode.");
    assertThat(test.attachedTo()).contains(seed.id());
    assertThat(test.thresholds())
        .isEqualTo(
            new DataTest.Thresholds(
                DataTest.Severity.WARN, "count(*)", "> 9", "!= 0", OptionalLong.of(5)));
    assertThat(project.compile(test.name()).text()).contains("\"a\" where id > 1");
  }

  @Test
  void pathsAndIgnoreRulesDecideWhichFilesCount() {
    project
        .file("dbt_project.yml", "name: demo\nmodel-paths: [./sql/, sql/deep]")
        .file(".dbtignore", "# Scratch work\ndraft_*\n!draft_kept.sql\n/sql/old/\n*.py");
    for (String file :
        List.of(
            "sql/a.sql",
            "sql/deep/b.SQL",
            "sql/deep/draft_c.sql",
            "sql/draft_kept.sql",
            "sql/old/d.sql",
            "sql/.#e.sql",
            "sql/tool.py",
            "models/f.sql")) {
      project.file(file, "select 1");
    }

    assertThat(project.parse().manifest().nodes())
        .map(Node::name)
        .containsExactly("a", "b", "draft_kept");
  }

  @Test
  void aLargeProjectIsOrderedAndItsFirstProblemIsAlwaysTheSame() {
    for (int index = 100; index < 300; index++) {
      project.file("models/m" + index + ".sql", "{{ ref('m" + (index + 1) + "') }}");
    }
    project.file("models/m300.sql", "{{ config(materialized='ephemeral') }}{{ ref('seed') }}");
    project.file("seeds/seed.csv", "id");

    Manifest manifest = project.parse().manifest();
    assertThat(manifest.nodes().subList(0, 3))
        .map(Node::name)
        .containsExactly("seed", "m300", "m299");
    assertThat(manifest.inputs(manifest.node("model.demo.m299")))
        .map(Node::name)
        .containsExactly("seed");

    project.file("models/m199.sql", "{{").file("models/m200.sql", "{{");
    assertThat(project.problem().location().file()).isEqualTo("models/m199.sql");
  }
}
