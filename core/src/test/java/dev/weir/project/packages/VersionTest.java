package dev.weir.project.packages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Location;
import dev.weir.project.yaml.Yaml;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class VersionTest {
  private static final List<String> RISING =
      List.of(
          "0.9.0",
          "0.10.0",
          "1.0.0-2",
          "1.0.0-11",
          "1.0.0-alpha",
          "1.0.0-alpha.1",
          "1.0.0b1",
          "1.0.0-rc1",
          "1.0.0+build",
          "1.0.1");

  @Property(seed = "7")
  void eachOperatorFollowsTheOrder(
      @ForAll @IntRange(max = 9) int candidate, @ForAll @IntRange(max = 9) int bound) {
    Version version = Version.parse(RISING.get(candidate)).orElseThrow();
    Map.of(
            ">",
            candidate > bound,
            ">=",
            candidate >= bound,
            "<",
            candidate < bound,
            "<=",
            candidate <= bound,
            "=",
            candidate == bound,
            "",
            candidate == bound)
        .forEach(
            (operator, expected) ->
                assertThat(
                        VersionRange.read(
                                Yaml.of("", operator + RISING.get(bound), Location.of("")))
                            .admits(version))
                    .isEqualTo(expected));
  }
}
