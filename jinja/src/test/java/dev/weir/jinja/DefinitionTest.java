package dev.weir.jinja;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.weir.jinja.value.Position;
import dev.weir.jinja.value.TemplateException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefinitionTest {
  private static List<Definition> scan(String source) {
    return Definition.scan(
        source, "macros.sql", Set.of("macro", "test", "materialization", "docs"));
  }

  @Test
  void listsBlocksAndIgnoresWhatLiesBetween() {
    List<Definition> found =
        scan(
            """
            like '{%' it's {{ 1 + }} {# {% macro hidden() %} #} {% raw %}{% macro raw() %}{% endraw %}
            {% macro first(a: Dict[str, List[int]], b: str = '%}') -%}
              {{ '{% endmacro %}' }}{% macro inner() %}{% endmacro %}
            {%- endmacro %}
            {% materialization table, default, adapter='duckdb', languages=['sql'] %}
            {% endmaterialization %}
            """);

    assertThat(found).extracting(Definition::name).containsExactly("first", "table");
    Definition first = found.get(0);
    assertThat(first.tag()).isEqualTo("macro");
    assertThat(first.position()).isEqualTo(new Position("macros.sql", 2));
    assertThat(first.parameters()).containsExactly("a", "b");
    assertThat(first.source()).startsWith("{% macro first").endsWith("{%- endmacro %}");
    assertThat(first.bodySource()).startsWith("{{ '").endsWith("{% endmacro %}");
    assertThat(found.get(1).options())
        .isEqualTo(Map.of("default", true, "adapter", "duckdb", "languages", List.of("sql")));
  }

  @Test
  void aBodyIsParsedOnlyOnRequestAndKeepsTheLinesOfItsFile() {
    Definition docs = scan("\r\n{% docs orders %}\r\n# Orders {{ a b }}\r\n{% enddocs %}").get(0);

    assertThat(docs.bodySource()).isEqualTo("\n# Orders {{ a b }}\n");
    assertThatExceptionOfType(TemplateException.class)
        .isThrownBy(docs::body)
        .extracting(TemplateException::position)
        .isEqualTo(new Position("macros.sql", 3));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {% test a() %}{% endmacro %}                    | never closed with 'endtest'
          {% macro a() %}{{ 'b }}{% endmacro %}           | '{{' is never closed with '}}'
          {% if a %}{% macro b() %}{% endmacro %}         | cannot stand inside 'if' or 'for'
          {% docs %}{% enddocs %}                         | expected a name
          {% materialization a, adapter=b %}              | 'adapter' needs a literal value
          """)
  void refusesABrokenFile(String source, String message) {
    assertThatExceptionOfType(TemplateException.class)
        .isThrownBy(() -> scan("\n" + source))
        .withMessageContaining(message)
        .extracting(TemplateException::position)
        .isEqualTo(new Position("macros.sql", 2));
  }
}
