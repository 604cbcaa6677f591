package dev.weir.jinja.builtin;

import dev.weir.jinja.value.DictView;
import dev.weir.jinja.value.Numbers;
import dev.weir.jinja.value.Operator;
import dev.weir.jinja.value.Sizes;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.TemplateObject;
import dev.weir.jinja.value.Text;
import dev.weir.jinja.value.Tuple;
import dev.weir.jinja.value.ValueSet;
import dev.weir.jinja.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Python's binary operators. */
public final class Arithmetic {
  /** Python's default context for Decimal. */
  private static final MathContext DECIMAL = new MathContext(28, RoundingMode.HALF_EVEN);

  private Arithmetic() {}

  public static Object apply(Operator operator, Object left, Object right) {
    Object result =
        Numbers.isNumber(left) && Numbers.isNumber(right)
            ? numbers(operator, left, right)
            : collections(operator, left, right);
    if (result == null && left instanceof TemplateObject object) {
      result = object.operate(operator, right);
    }
    if (result == null && right instanceof TemplateObject object) {
      result = object.operateOnRight(operator, left);
    }
    if (result == null) {
      throw new TemplateException(
          "unsupported operand type(s) for "
              + operator.symbol()
              + ": '"
              + Values.typeName(left)
              + "' and '"
              + Values.typeName(right)
              + "'");
    }
    return result;
  }

  private static @Nullable Object collections(Operator operator, Object left, Object right) {
    if (operator == Operator.ADD) {
      return concatenate(left, right);
    } else if (operator == Operator.MULTIPLY) {
      return Numbers.isInteger(left)
          ? repeat(right, left)
          : Numbers.isInteger(right) ? repeat(left, right) : null;
    } else if (operator == Operator.MODULO && left instanceof String format) {
      return PercentFormat.apply(format, right);
    } else if (operator != Operator.SUBTRACT) {
      return null;
    }
    ValueSet first = ValueSet.like(left);
    if (first != null && left instanceof DictView && Values.isIterable(right)) {
      return first.minus(new ValueSet(Values.list(right)));
    }
    ValueSet second = ValueSet.like(right);
    return first == null || second == null ? null : first.minus(second);
  }

  private static @Nullable Object concatenate(Object left, Object right) {
    if (left instanceof String first && right instanceof String second) {
      Sizes.checkCharacters((double) first.length() + second.length());
      return first.concat(second);
    }
    List<?> first = Values.sequence(left);
    List<?> second = Values.sequence(right);
    if (first == null || second == null || (left instanceof Tuple) != (right instanceof Tuple)) {
      return null;
    }
    List<Object> joined = new ArrayList<>(Sizes.checkItems(first.size() + second.size()));
    joined.addAll(first);
    joined.addAll(second);
    return left instanceof Tuple ? new Tuple(joined) : joined;
  }

  private static @Nullable Object repeat(Object value, Object times) {
    long count = (long) Numbers.toDouble(times);
    if (value instanceof String text) {
      return Text.repeat(text, count);
    }
    List<?> elements = Values.sequence(value);
    if (elements == null) {
      return null;
    }
    int size = Sizes.checkItems((double) elements.size() * count);
    List<Object> repeated = new ArrayList<>(size);
    while (repeated.size() < size) {
      repeated.addAll(elements);
    }
    return value instanceof Tuple ? new Tuple(repeated) : repeated;
  }

  private static @Nullable Object numbers(Operator operator, Object left, Object right) {
    boolean divides =
        operator == Operator.DIVIDE
            || operator == Operator.FLOOR_DIVIDE
            || operator == Operator.MODULO;
    if (divides
        ? !Values.truthy(right)
        : operator == Operator.POWER && !Values.truthy(left) && Values.less(right, 0L)) {
      throw new TemplateException("division by zero");
    }
    boolean real = left instanceof Double || right instanceof Double;
    if (left instanceof BigDecimal || right instanceof BigDecimal) {
      return real ? null : decimals(operator, Numbers.exact(left), Numbers.exact(right));
    } else if (real) {
      return floats(operator, Numbers.toDouble(left), Numbers.toDouble(right));
    } else if (left instanceof Long first
        && right instanceof Long second
        && isSmall(first)
        && isSmall(second)) {
      return smallIntegers(operator, first, second);
    }
    return integers(operator, Numbers.whole(left), Numbers.whole(right));
  }

  private static boolean isSmall(long number) {
    return number == (int) number;
  }

  private static Object smallIntegers(Operator operator, long left, long right) {
    return switch (operator) {
      case ADD -> left + right;
      case SUBTRACT -> left - right;
      case MULTIPLY -> left * right;
      case DIVIDE -> (double) left / right;
      case FLOOR_DIVIDE -> Math.floorDiv(left, right);
      case MODULO -> Math.floorMod(left, right);
      case POWER -> power(BigInteger.valueOf(left), BigInteger.valueOf(right));
    };
  }

  private static Object integers(Operator operator, BigInteger left, BigInteger right) {
    return switch (operator) {
      case ADD -> Numbers.narrow(left.add(right));
      case SUBTRACT -> Numbers.narrow(left.subtract(right));
      case MULTIPLY -> Numbers.narrow(left.multiply(right));
      case DIVIDE ->
          Numbers.toDouble(new BigDecimal(left).divide(new BigDecimal(right), new MathContext(80)));
      case FLOOR_DIVIDE -> Numbers.narrow(left.subtract(floorModulo(left, right)).divide(right));
      case MODULO -> Numbers.narrow(floorModulo(left, right));
      case POWER -> power(left, right);
    };
  }

  private static BigInteger floorModulo(BigInteger left, BigInteger right) {
    BigInteger remainder = left.remainder(right);
    return remainder.signum() == -right.signum() ? remainder.add(right) : remainder;
  }

  private static Object power(BigInteger base, BigInteger exponent) {
    if (exponent.signum() < 0) {
      return floatPower(base.doubleValue(), exponent.doubleValue());
    }
    int doublings = base.abs().bitLength() - 1;
    if (doublings <= 0) {
      return Numbers.narrow(base.pow(exponent.testBit(0) ? 1 : 2 * exponent.signum()));
    }
    Sizes.checkBits(doublings * exponent.doubleValue());
    return Numbers.narrow(base.pow(exponent.intValue()));
  }

  private static double floats(Operator operator, double left, double right) {
    return switch (operator) {
      case ADD -> left + right;
      case SUBTRACT -> left - right;
      case MULTIPLY -> left * right;
      case DIVIDE -> left / right;
      case FLOOR_DIVIDE -> {
        double near = (left - left % right) / right - (wraps(left % right, right) ? 1 : 0);
        double quotient = near - Math.floor(near) > 0.5 ? Math.ceil(near) : Math.floor(near);
        yield quotient == 0 ? Math.copySign(0, left / right) : quotient;
      }
      case MODULO ->
          wraps(left % right, right) ? left % right + right : Math.copySign(left % right, right);
      case POWER -> floatPower(left, right);
    };
  }

  /** Whether a remainder has the other sign than the divisor, which Python's never has. */
  private static boolean wraps(double remainder, double divisor) {
    return remainder != 0 && (remainder < 0) != (divisor < 0);
  }

  private static double floatPower(double base, double exponent) {
    double result = base == 1 ? 1 : Math.pow(base, exponent);
    if (!Double.isFinite(result) && Double.isFinite(base) && Double.isFinite(exponent)) {
      throw new TemplateException(
          Double.isNaN(result)
              ? "complex numbers are not supported"
              : "the result is too large for a float");
    }
    return result;
  }

  private static BigDecimal decimals(Operator operator, BigDecimal left, BigDecimal right) {
    BigDecimal result =
        switch (operator) {
          case ADD -> left.add(right);
          case SUBTRACT -> left.subtract(right);
          case MULTIPLY -> left.multiply(right);
          case DIVIDE -> left.divide(right, DECIMAL);
          case FLOOR_DIVIDE -> left.divide(right, 0, RoundingMode.DOWN);
          case MODULO -> left.subtract(left.divide(right, 0, RoundingMode.DOWN).multiply(right));
          case POWER -> decimalPower(left, right);
        };
    Sizes.checkBits(Math.abs((double) result.scale()));
    return result.round(DECIMAL);
  }

  private static BigDecimal decimalPower(BigDecimal base, BigDecimal exponent) {
    if (exponent.stripTrailingZeros().scale() > 0) {
      throw new TemplateException(
          "a Decimal can only be raised to a whole power; convert it with | float");
    }
    int times = Sizes.checkBits(exponent.abs().doubleValue());
    Sizes.checkBits((double) times * (base.precision() + Math.abs(base.scale())));
    return exponent.signum() < 0
        ? BigDecimal.ONE.divide(base.pow(times), DECIMAL)
        : base.pow(times);
  }
}
