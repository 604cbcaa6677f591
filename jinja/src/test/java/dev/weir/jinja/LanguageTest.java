package dev.weir.jinja;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.weir.jinja.value.JsonText;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Values;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.BigRange;

class LanguageTest {
  private static Object evaluate(String source, Map<String, ?> names) {
    return new Renderer(Environment.DEFAULT)
        .evaluate(Template.parse(source, "property.sql"), Globals.of(names));
  }

  @Provide
  Arbitrary<Object> data() {
    Arbitrary<Object> scalars =
        Arbitraries.oneOf(
            Arbitraries.strings().ofMaxLength(8),
            Arbitraries.strings().withChars("'\"\\\n{}%#").ofMaxLength(8),
            Arbitraries.bigIntegers(),
            Arbitraries.longs().map(Double::longBitsToDouble).filter(Double::isFinite),
            Arbitraries.of(true, false));
    return Arbitraries.recursive(
        () -> scalars,
        inner ->
            Arbitraries.oneOf(
                inner.list().ofMaxSize(3),
                Arbitraries.maps(Arbitraries.strings().ofMaxLength(3), inner).ofMaxSize(3)),
        0,
        3);
  }

  @Property(seed = "1", tries = 400)
  void aPrintedValueReadsBackAsItself(@ForAll("data") Object plain) {
    Object value = Values.from(plain);

    assertThat(Values.toJava(evaluate("{{ " + Values.repr(value) + " }}", Map.of())))
        .isEqualTo(Values.toJava(value));
    assertThat(JsonText.loads(JsonText.dumps(value)).map(Values::toJava))
        .contains(Values.toJava(value));
  }

  @Example
  void malformedJsonHasNoValue() {
    assertThat(
            List.of(
                "", "[1,]", "[1 2]", "{\"a\" 1}", "{1: 2}", "01", "\"\\x\"", "\"a", "1 1", "'a'"))
        .allSatisfy(text -> assertThat(JsonText.loads(text)).isEmpty());
  }

  @Property(seed = "2", tries = 400)
  void floorDivisionAndModuloAgree(
      @ForAll @BigRange(min = "-99999999999999999999999", max = "99999999999999999999999")
          BigInteger left,
      @ForAll long right) {
    Assume.that(right != 0);

    assertThat(
            evaluate(
                "{{ a // b * b + a % b == a and (a % b) * b >= 0 and (a % b) | abs < b | abs }}",
                Map.of("a", Values.from(left), "b", right)))
        .isEqualTo(true);
  }

  @Provide
  Arbitrary<String> jumbles() {
    List<String> pieces =
        List.of(
            "{{",
            "}}",
            "{%",
            "%}",
            "{#",
            "#}",
            "-",
            "+",
            " ",
            "\n",
            "'",
            "\\",
            "(",
            ")",
            "[",
            "]",
            "{",
            "}",
            ":",
            ",",
            ".",
            "|",
            "=",
            "1",
            "0x",
            "x",
            " if ",
            " is ",
            " in ",
            " not ",
            " for ",
            " set ",
            " raw ",
            "{% macro m() %}",
            "{% endmacro %}",
            "{% endraw %}");
    return Arbitraries.of(pieces)
        .list()
        .ofMaxSize(9)
        .flatMap(
            parts ->
                Arbitraries.of("%s", "{{ %s }}", "{%% %s %%}")
                    .map(form -> form.formatted(String.join("", parts))));
  }

  @Property(seed = "3", tries = 5000)
  void anyTextRendersOrFailsAtALine(@ForAll("jumbles") String source) {
    assertLocated(catchThrowable(() -> evaluate(source, Map.of())));
    assertLocated(
        catchThrowable(
            () ->
                Definition.scan(source, "property.sql", Set.of("macro"))
                    .forEach(Definition::body)));
  }

  private static void assertLocated(Throwable thrown) {
    if (thrown != null) {
      assertThat(thrown)
          .hasNoCause()
          .isInstanceOfSatisfying(
              TemplateException.class, fault -> assertThat(fault.position().line()).isPositive());
    }
  }
}
