package dev.weir.jinja.value;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Python's set. It keeps the order of insertion, so that output is the same on every run. */
public final class ValueSet extends Aggregate {
  private final Dict members = new Dict();

  public ValueSet(Collection<?> elements) {
    for (Object element : elements) {
      add(element);
    }
  }

  /** The value as a set if it is one, or a view of a dict's keys or items; otherwise null. */
  public static @Nullable ValueSet like(Object value) {
    if (value instanceof DictView view && view.part() != DictView.Part.VALUES) {
      return new ValueSet(view.elements());
    }
    return value instanceof ValueSet set ? set : null;
  }

  public void add(Object element) {
    members.put(element, None.NONE);
  }

  @CanIgnoreReturnValue
  public boolean remove(Object element) {
    return members.remove(element) != null;
  }

  /** Makes this set hold just what the other holds. */
  public void assign(ValueSet other) {
    members.clear();
    members.putAll(other.members);
  }

  public boolean contains(Object element) {
    return members.get(element) != null;
  }

  /** A new set of the elements that the other lacks. */
  public ValueSet minus(ValueSet other) {
    List<Object> elements = elements();
    elements.removeIf(other::contains);
    return new ValueSet(elements);
  }

  public boolean within(ValueSet other) {
    return !minus(other).truthy();
  }

  @Override
  public List<Object> elements() {
    return members.keys();
  }

  @Override
  public Integer length() {
    return members.size();
  }

  @Override
  public String typeName() {
    return "set";
  }

  @Override
  String opening() {
    return truthy() ? "{" : "set(";
  }

  @Override
  String closing() {
    return truthy() ? "}" : ")";
  }
}
