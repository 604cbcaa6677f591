package dev.weir.jinja.value;

import java.util.Collection;
import java.util.List;

/** Python's tuple. */
public final class Tuple implements TemplateObject {
  private final List<Object> elements;

  public Tuple(Collection<?> elements) {
    this.elements = List.copyOf(elements);
  }

  public static Tuple of(Object... elements) {
    return new Tuple(List.of(elements));
  }

  @Override
  public List<Object> elements() {
    return elements;
  }

  @Override
  public String typeName() {
    return "tuple";
  }
}
