package dev.weir.jinja.value;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Python's tuple. */
public final class Tuple extends Aggregate {
  private final List<Object> elements;
  private final List<String> fields;

  public Tuple(Collection<?> elements) {
    this(elements, List.of());
  }

  /** A named tuple, whose elements are also the attributes with the given names. */
  public Tuple(Collection<?> elements, List<String> fields) {
    this.elements = List.copyOf(elements);
    this.fields = fields;
  }

  public static Tuple of(Object... elements) {
    return new Tuple(List.of(elements));
  }

  @Override
  public List<Object> elements() {
    return elements;
  }

  @Override
  public @Nullable Object attribute(String name) {
    return fields.contains(name) ? elements.get(fields.indexOf(name)) : null;
  }

  @Override
  public String typeName() {
    return "tuple";
  }

  @Override
  String opening() {
    return "(";
  }

  @Override
  String closing() {
    return elements.size() == 1 ? ",)" : ")";
  }
}
