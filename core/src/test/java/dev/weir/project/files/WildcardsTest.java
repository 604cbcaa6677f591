package dev.weir.project.files;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class WildcardsTest {
  @Test
  void namesAndPathsMatchAsInAShell() {
    assertThat(Wildcards.name("a*[b-d][!x]?")).accepts("a.z/cyy").rejects("aeyy", "acxy");
    assertThat(Wildcards.path("a/*.sql")).accepts("a/b.sql").rejects("a/b/c.sql", "a/bxsql");
    assertThat(Wildcards.path("a/**/c")).accepts("a/c", "a/b/b/c").rejects("a/bc");
  }

  @Property(seed = "5")
  void anyTextMatchesItselfOnceItsWildcardsAreInBrackets(
      @ForAll
          @StringLength(max = 8)
          @Chars({'a', '*', '?', '[', ']', '!', '-', '\\', '^', '.', '&'})
          String text) {
    String escaped = text.replaceAll("[*?\\[]", "[$0]");

    assertThat(Wildcards.name(escaped)).accepts(text).rejects(text + "a");
  }
}
