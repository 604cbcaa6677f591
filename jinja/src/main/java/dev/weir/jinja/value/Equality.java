package dev.weir.jinja.value;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Python's equality, ordering and hashing. */
final class Equality extends Walk {
  /** The order of values of which neither is less, nor are they equal: NaN, or some sets. */
  static final int UNORDERED = 2;

  /** A Java object whose {@code equals} is Python's for the given dict key. */
  static Object key(Object value) {
    return value instanceof String || value instanceof Long ? value : new Equality().key(value, 0);
  }

  private Object key(Object value, int depth) {
    visit(depth);
    if (value instanceof Tuple tuple) {
      List<Object> keys = new ArrayList<>();
      for (Object element : tuple.elements()) {
        keys.add(key(element, depth + 1));
      }
      return keys;
    } else if (value instanceof List || value instanceof Dict || value instanceof Aggregate) {
      throw new TemplateException("unhashable type: '" + Values.typeName(value) + "'");
    } else if (Numbers.isNumber(value) && Numbers.isFinite(value)) {
      BigDecimal exact = Numbers.exact(value).stripTrailingZeros();
      return exact.scale() <= 0 ? Numbers.narrow(exact.toBigInteger()) : exact;
    }
    return value;
  }

  boolean equal(Object left, Object right, int depth) {
    visit(depth);
    if (Numbers.isNumber(left) && Numbers.isNumber(right)) {
      return orderNumbers(left, right) == 0;
    } else if (left == right) {
      return true;
    } else if (left instanceof List<?> first) {
      return right instanceof List<?> second && equalElements(first, second, depth);
    } else if (left instanceof Tuple first) {
      return right instanceof Tuple second
          && equalElements(first.elements(), second.elements(), depth);
    } else if (left instanceof Range first && right instanceof Range second) {
      return equalElements(first.elements(), second.elements(), depth);
    } else if (left instanceof Dict first) {
      return right instanceof Dict second && equalItems(first, second, depth);
    } else if (left instanceof Aggregate && right instanceof Aggregate) {
      return Integer.valueOf(0).equals(orderSets(left, right));
    }
    return left.equals(right) || (right instanceof TemplateObject && right.equals(left));
  }

  private boolean equalElements(List<?> left, List<?> right, int depth) {
    return left.size() == right.size() && mismatch(left, right, depth) == left.size();
  }

  private int mismatch(List<?> left, List<?> right, int depth) {
    int index = 0;
    while (index < left.size()
        && index < right.size()
        && equal(left.get(index), right.get(index), depth + 1)) {
      index++;
    }
    return index;
  }

  private boolean equalItems(Dict left, Dict right, int depth) {
    if (left.size() != right.size()) {
      return false;
    }
    for (Map.Entry<Object, Object> entry : left.entries()) {
      Object other = right.get(entry.getKey());
      if (other == null || !equal(entry.getValue(), other, depth + 1)) {
        return false;
      }
    }
    return true;
  }

  /** Negative or zero if the left value is less or equal; otherwise positive. */
  int order(Object left, Object right, int depth) {
    visit(depth);
    if (Numbers.isNumber(left) && Numbers.isNumber(right)) {
      return orderNumbers(left, right);
    } else if (left instanceof String first && right instanceof String second) {
      return Text.compare(first, second);
    }
    List<?> first = Values.sequence(left);
    List<?> second = Values.sequence(right);
    if (first != null && second != null && (left instanceof Tuple) == (right instanceof Tuple)) {
      int index = mismatch(first, second, depth);
      return index < first.size() && index < second.size()
          ? order(first.get(index), second.get(index), depth + 1)
          : Integer.compare(first.size(), second.size());
    }
    Integer order = left instanceof TemplateObject object ? object.order(right) : null;
    if (order == null && right instanceof TemplateObject object) {
      Integer reverse = object.order(left);
      order = reverse == null ? orderSets(left, right) : Integer.valueOf(-Integer.signum(reverse));
    }
    if (order == null) {
      throw new TemplateException(
          "cannot order values of type '"
              + Values.typeName(left)
              + "' and '"
              + Values.typeName(right)
              + "'");
    }
    return order;
  }

  private static @Nullable Integer orderSets(Object left, Object right) {
    ValueSet first = ValueSet.like(left);
    ValueSet second = ValueSet.like(right);
    if (first == null || second == null) {
      return null;
    }
    return first.within(second) ? Integer.compare(first.length(), second.length()) : UNORDERED;
  }

  private static int orderNumbers(Object left, Object right) {
    if (left instanceof Long first && right instanceof Long second) {
      return Long.compare(first, second);
    } else if (Numbers.isFinite(left) && Numbers.isFinite(right)) {
      return Numbers.exact(left).compareTo(Numbers.exact(right));
    }
    double first = left instanceof Double number ? number : 0;
    double second = right instanceof Double number ? number : 0;
    return Double.isNaN(first) || Double.isNaN(second) ? UNORDERED : Double.compare(first, second);
  }
}
