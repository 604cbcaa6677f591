package dev.weir.jinja.value;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Python's basic functions over template values. A template value is {@link None#NONE}, a {@code
 * Boolean}, {@code Long}, {@code BigInteger} (past 64 bits only), {@code Double}, {@code
 * BigDecimal} (Decimal), {@code String}, {@code List<Object>}, {@link Dict} or {@link
 * TemplateObject} (which includes {@link Tuple}, {@link Undefined} and {@link Callable}).
 */
public final class Values {
  private Values() {}

  /** A deep copy of plain Java data as template values: null, numbers, collections and maps. */
  public static Object from(@Nullable Object plain) {
    return from(plain, Values::refuse);
  }

  /** As {@link #from(Object)}, with a conversion for the classes that it does not know. */
  public static Object from(@Nullable Object plain, UnaryOperator<Object> others) {
    return new Conversion().toTemplate(plain, others, 0);
  }

  private static Object refuse(Object plain) {
    throw new IllegalArgumentException("Not a template value: " + plain.getClass().getName());
  }

  /**
   * A deep copy as plain Java data: null for None and Undefined, {@code List} for lists, tuples and
   * sets, and {@code Map<String, Object>} for dicts, whose keys are printed. Others stay as they
   * are.
   */
  public static @Nullable Object toJava(Object value) {
    return new Conversion().toJava(value, 0);
  }

  public static String str(Object value) {
    if (value instanceof String text) {
      return text;
    }
    if (value instanceof BigDecimal decimal) {
      return decimal.toString();
    }
    return value instanceof TemplateObject object ? object.str() : repr(value);
  }

  public static String repr(Object value) {
    return value instanceof Long number ? number.toString() : new Printer().print(value);
  }

  public static boolean truthy(Object value) {
    if (value instanceof Boolean flag) {
      return flag;
    } else if (value instanceof String text) {
      return !text.isEmpty();
    } else if (value instanceof BigDecimal decimal) {
      return decimal.signum() != 0;
    } else if (value instanceof Number number) {
      return number.doubleValue() != 0;
    } else if (value instanceof TemplateObject object) {
      return object.truthy();
    }
    return value != None.NONE && length(value) > 0;
  }

  public static boolean equal(Object left, Object right) {
    if (left instanceof String text && right instanceof String) {
      return text.equals(right);
    }
    return new Equality().equal(left, right, 0);
  }

  /** Python's {@code left < right}. */
  public static boolean less(Object left, Object right) {
    return new Equality().order(left, right, 0) < 0;
  }

  /** Python's {@code left <= right}. */
  public static boolean lessOrEqual(Object left, Object right) {
    return new Equality().order(left, right, 0) <= 0;
  }

  /** Python's {@code element in container}. */
  public static boolean contains(Object container, Object element) {
    if (container instanceof String text) {
      if (element instanceof String part) {
        return text.contains(part);
      }
      throw new TemplateException(
          "'in <string>' requires string as left operand, not " + typeName(element));
    } else if (container instanceof Dict dict) {
      return dict.get(element) != null;
    } else if (container instanceof ValueSet set) {
      return set.contains(element);
    } else if (container instanceof DictView view && view.part() == DictView.Part.KEYS) {
      return view.dict().get(element) != null;
    }
    for (Iterator<?> elements = iterator(container); elements.hasNext(); ) {
      Object candidate = elements.next();
      if (equal(candidate, element)) {
        return true;
      }
    }
    return false;
  }

  public static String typeName(Object value) {
    if (value instanceof TemplateObject object) {
      return object.typeName();
    } else if (value instanceof String) {
      return "str";
    } else if (value instanceof Boolean) {
      return "bool";
    } else if (value instanceof Double) {
      return "float";
    } else if (value instanceof BigDecimal) {
      return "Decimal";
    } else if (value instanceof Number) {
      return "int";
    } else if (value instanceof List) {
      return "list";
    } else if (value instanceof Dict) {
      return "dict";
    }
    return value == None.NONE ? "NoneType" : "object";
  }

  /** Python's {@code len}. */
  public static int length(Object value) {
    if (value instanceof String text) {
      return Text.length(text);
    } else if (value instanceof List<?> list) {
      return list.size();
    } else if (value instanceof Dict dict) {
      return dict.size();
    }
    Integer length = value instanceof TemplateObject object ? object.length() : null;
    if (length == null) {
      throw new TemplateException("object of type '" + typeName(value) + "' has no len()");
    }
    return length;
  }

  public static boolean isIterable(Object value) {
    return value instanceof String
        || value instanceof List
        || value instanceof Dict
        || (value instanceof TemplateObject object && object.elements() != null);
  }

  /** What a loop over the value visits. As in Python, it sees changes made to a list meanwhile. */
  public static Iterator<?> iterator(Object value) {
    if (value instanceof String text) {
      return Text.characters(text).iterator();
    } else if (value instanceof Dict dict) {
      return dict.keys().iterator();
    }
    Object elements = value instanceof TemplateObject object ? object.elements() : value;
    if (elements instanceof List<?> list) {
      return new Cursor(list);
    } else if (elements instanceof Iterable<?> iterable) {
      return iterable.iterator();
    }
    throw new TemplateException("'" + typeName(value) + "' object is not iterable");
  }

  /** A new list of what a loop over the value visits. */
  public static List<Object> list(Object value) {
    if (value instanceof List<?> list) {
      return new ArrayList<>(list);
    }
    List<Object> list = new ArrayList<>();
    for (Iterator<?> elements = iterator(value); elements.hasNext(); ) {
      list.add(elements.next());
      Sizes.checkItems(list.size());
    }
    return list;
  }

  /** The elements of a list or tuple, not copied; null for any other value. */
  public static @Nullable List<?> sequence(Object value) {
    if (value instanceof Tuple tuple) {
      return tuple.elements();
    }
    return value instanceof List<?> list ? list : null;
  }

  /** The content of a dict or of a host's mapping; null for any other value. */
  public static @Nullable Dict mapping(Object value) {
    if (value instanceof TemplateObject object) {
      return object.mapping();
    }
    return value instanceof Dict dict ? dict : null;
  }

  /** The elements of a value that must have exactly so many, as in {@code a, b = value}. */
  public static List<Object> unpack(Object value, int count) {
    List<Object> elements = list(value);
    if (elements.size() != count) {
      throw new TemplateException(
          (elements.size() < count ? "not enough" : "too many")
              + " values to unpack (expected "
              + count
              + ", got "
              + elements.size()
              + ")");
    }
    return elements;
  }

  /** The value as a function, or the failure that calling it would be. */
  public static Callable callable(Object value) {
    if (value instanceof Callable callable) {
      return callable;
    }
    throw value instanceof Undefined undefined
        ? undefined.failure()
        : new TemplateException("'" + typeName(value) + "' object is not callable");
  }

  private static final class Cursor implements Iterator<Object> {
    private final List<?> list;
    private int index;

    Cursor(List<?> list) {
      this.list = list;
    }

    @Override
    public boolean hasNext() {
      return index < list.size();
    }

    @Override
    public Object next() {
      return list.get(index++);
    }
  }
}
