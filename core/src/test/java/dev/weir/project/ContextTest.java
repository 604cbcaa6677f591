package dev.weir.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Event;
import dev.weir.project.manifest.Model;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContextTest {
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          {{ this }}                                                 => "lake"."main"."probe"
          {{ config(database='old', alias='a"b') }}{{ this }}        => "old"."main"."a""b"
          {{ this.include(database=false).quote(schema=false) }}     => main."probe"
          {{ this.incorporate(path={'identifier': 'x'}).name }}      => x
          {{ this.without_identifier() }}                            => "lake"."main"
          {{ this is mapping }} {{ this.get('metadata').type }}      => True DuckDBRelation
          {{ this == this.replace_path(schema='main') }}             => True
          {{ target.name }} {{ target.type }} {{ target.database }}  => dev duckdb lake
          {{ project_name }} {{ invocation_id }} {{ flags.WHICH }}   => demo run-1 build
          {{ run_started_at.strftime('%Y-%m-%d %H:%M %z') }}         => 2026-03-04 05:06 +0000
          {{ execute }} {{ is_incremental() }}                       => True False
          {{ model.unique_id }} {{ model.config.materialized }}      => model.demo.probe view
          {{ config(meta={'a': 1}) }}{{ config.meta_get('a') }}      => 1
          {{ config.get('absent', 'fallback') }}                     => fallback
          {{ var('absent', none) }} {{ var.has_var('absent') }}      => None False
          {{ env_var('ABSENT', '7') | as_number }}                   => 7
          {{ tojson(fromyaml('{b: [1, no], a: x}'), sort_keys=true) }} => {"a": "x", "b": [1, false]}
          {{ toyaml(fromjson('{"a": "007"}')) }}                     => a: '007'
          {{ fromjson('{', 'bad') }} {{ fromyaml('[', 'bad') }}      => bad bad
          {{ zip([1, 2], 'ab') | list }} {{ set([1, 1]) | list }}    => [(1, 'a'), (2, 'b')] [1]
          {{ zip(1, default='no') }} {{ set(1) }}                    => no None
          {{ modules.re.sub('a+', '-', 'baad') }}                    => b-d
          {{ local_md5('a') }}                                       => 0cc175b9c0f1b6a831c399e269772661
          {{ adapter.quote('a"b') }} {{ adapter.type() }}            => "a""b" duckdb
          {{ context['project_name'] }}                              => demo
          """)
  void renders(String template, String expected) {
    assertThat(project.render(template)).isEqualTo(expected);
  }

  @Test
  void varsAreScopedAndMayBeTemplates() {
    project
        .vars("{a: command}")
        .file(
            "dbt_project.yml",
            "name: demo\nvars: {a: root, b: root, c: root, kit: {b: scoped}, e: '{{ this.name }}'}")
        .file("dbt_packages/kit/dbt_project.yml", "name: kit\nvars: {a: k, b: k, c: k, d: kit}")
        .file(
            "dbt_packages/kit/models/inner.sql",
            "{% for name in 'abcde' %}{{ var(name) }} {% endfor %}");

    assertThat(project.compile("inner").text()).isEqualTo("command scoped root kit inner ");
    assertThat(project.render("{{ var('b') }} {{ var('d', 'unseen') }}")).isEqualTo("root unseen");
  }

  @Test
  void dispatchPrefersTheProjectThenDuckDbUnlessASearchOrderSaysOtherwise() {
    String dispatching = "{{ adapter.dispatch('word', 'kit')() }}";
    project
        .file("dbt_packages/shim/dbt_project.yml", "name: shim")
        .file("dbt_packages/shim/macros/m.sql", macro("default__word", "shim"))
        .file("dbt_packages/kit/dbt_project.yml", "name: kit")
        .file(
            "dbt_packages/kit/macros/m.sql",
            macro("word", dispatching)
                + macro("default__word", "any")
                + macro("duckdb__word", "duck"));
    assertThat(project.render("{{ kit.word() }}")).isEqualTo("duck");
    assertThat(((Model) project.node("probe")).code().macros()).containsExactly("macro.kit.word");

    project.file("macros/m.sql", macro("default__word", "root"));
    assertThat(project.render("{{ kit.word() }}")).isEqualTo("root");

    project.file(
        "dbt_project.yml",
        "name: demo\ndispatch: [{macro_namespace: kit, search_order: [shim, kit]}]");
    assertThat(project.render("{{ kit.word() }}")).isEqualTo("shim");
  }

  @Test
  void aMacroMayHideRefAndReachItThroughBuiltins() {
    project
        .file("seeds/a.csv", "id")
        .file("macros/m.sql", macro("ref", "{{ return(builtins.ref(*varargs).include(false)) }}"));

    assertThat(project.render("{{ ref('a') }}")).isEqualTo("\"main\".\"a\"");
    assertThat(project.node("probe").parents()).containsExactly("seed.demo.a");
  }

  @Test
  void onlyLoudMessagesAreShown() {
    project.render(
        "{% if execute %}{{ log('quiet') }}{{ log('loud', info=true) }}{{ print(1) }}{% endif %}");

    assertThat(project.events()).containsExactly(new Event.Note("loud"), new Event.Note("1"));
  }

  private static String macro(String name, String body) {
    return "{% macro " + name + "() %}" + body + "{% endmacro %}";
  }
}
