package dev.weir.ops.profile;

import com.fasterxml.jackson.annotation.JsonValue;
import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/**
 * A value of a profile. In JSON a finite number is a number, and all else is text.
 *
 * @param text how it is shown to a person
 */
public record Value(String text, @Nullable BigDecimal number) {
  private static final int SHOWN_DIGITS = 6;
  private static final int LONGEST_PLAIN = 18;

  static Value ofText(String text) {
    return new Value(text, null);
  }

  /** A computed number. It is shown rounded, but never by a whole digit. */
  static Value ofStatistic(double computed) {
    if (!Double.isFinite(computed)) {
      return ofText(Double.toString(computed));
    }
    BigDecimal number = BigDecimal.valueOf(computed);
    int wholeDigits = number.precision() - number.scale();
    boolean plain = Math.abs(wholeDigits) <= LONGEST_PLAIN;
    BigDecimal shown =
        number
            .round(new MathContext(Math.max(SHOWN_DIGITS, plain ? wholeDigits : 0)))
            .stripTrailingZeros();
    return new Value(plain ? shown.toPlainString() : shown.toString(), number);
  }

  @JsonValue
  public Object json() {
    return number == null ? text : number;
  }
}
