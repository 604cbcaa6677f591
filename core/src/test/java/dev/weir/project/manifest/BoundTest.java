package dev.weir.project.manifest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.project.manifest.Bound.Operator;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class BoundTest {
  @Property(seed = "6")
  void aBoundThatImpliesAnotherAdmitsNothingMore(
      @ForAll Operator ours,
      @ForAll @IntRange(max = 3) int ourLimit,
      @ForAll Operator theirs,
      @ForAll @IntRange(max = 3) int theirLimit) {
    Bound strict = bound(ours, ourLimit);
    Bound loose = bound(theirs, theirLimit);
    boolean admitsMore =
        LongStream.rangeClosed(-20, 70)
            .mapToObj(tenths -> BigDecimal.valueOf(tenths, 1))
            .anyMatch(number -> strict.admits(number) && !loose.admits(number));

    assertThat(strict.implies(strict)).isTrue();
    assertThat(strict.implies(loose) && admitsMore).isFalse();
  }

  private static Bound bound(Operator operator, int limit) {
    return operator == Operator.OUTSIDE
        ? new Bound(operator, List.of(BigDecimal.valueOf(limit), BigDecimal.valueOf(limit + 2L)))
        : operator.of(BigDecimal.valueOf(limit));
  }
}
