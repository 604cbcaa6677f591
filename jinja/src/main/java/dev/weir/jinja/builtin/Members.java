package dev.weir.jinja.builtin;

import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.DictView;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Numbers;
import dev.weir.jinja.value.Range;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.TemplateObject;
import dev.weir.jinja.value.Text;
import dev.weir.jinja.value.Tuple;
import dev.weir.jinja.value.Undefined;
import dev.weir.jinja.value.ValueSet;
import dev.weir.jinja.value.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Attributes, items and slices of any value. What does not exist is {@link Undefined}. */
public final class Members {
  private Members() {}

  /** Jinja's {@code owner.name}: the attribute, or else the item. */
  public static Object attribute(Object owner, String name) {
    Object found = findAttribute(owner, name);
    return orUndefined(found != null ? found : findItem(owner, name), owner, name);
  }

  /** Jinja's {@code owner[key]}: the item, or else the attribute. */
  public static Object item(Object owner, Object key) {
    Object found = findItem(owner, key);
    return orUndefined(
        found == null && key instanceof String name ? findAttribute(owner, name) : found,
        owner,
        key);
  }

  /** The attribute, never an item. */
  public static Object attributeOnly(Object owner, String name) {
    return orUndefined(findAttribute(owner, name), owner, name);
  }

  private static Object orUndefined(@Nullable Object found, Object owner, Object key) {
    if (found != null) {
      return found;
    } else if (owner instanceof Undefined undefined) {
      throw undefined.failure();
    }
    String type = owner == None.NONE ? "None" : Values.typeName(owner) + " object";
    return new Undefined(
        "'"
            + type
            + "' has no "
            + (key instanceof String ? "attribute " : "element ")
            + Values.repr(key));
  }

  private static @Nullable Object findAttribute(Object owner, String name) {
    if (Method.exists(owner, name)) {
      return new Method(owner, name);
    } else if (owner instanceof TemplateObject object) {
      return object.attribute(name);
    }
    return Numbers.isNumber(owner) ? NumberMethods.attribute(owner, name) : null;
  }

  private static @Nullable Object findItem(Object owner, Object key) {
    if (owner instanceof Dict dict) {
      return key instanceof List || key instanceof Dict ? null : dict.get(key);
    } else if (owner instanceof String text) {
      int index = index(key, Text.length(text));
      return index < 0 ? null : Text.substring(text, index, index + 1);
    }
    List<?> elements = owner instanceof Range range ? range.elements() : Values.sequence(owner);
    if (elements != null) {
      int index = index(key, elements.size());
      return index < 0 ? null : elements.get(index);
    }
    return owner instanceof TemplateObject object ? object.item(key) : null;
  }

  /** The place that a Python index means, counting from the end if negative; or -1. */
  public static int index(Object key, int length) {
    long index =
        key instanceof Long number ? number : key instanceof Boolean flag ? (flag ? 1 : 0) : length;
    return index >= length || index < -length ? -1 : (int) (index < 0 ? index + length : index);
  }

  /** {@code owner[start:stop:step]}, where each bound is an integer or None. */
  public static Object slice(Object owner, Object start, Object stop, Object step) {
    if (owner instanceof Undefined undefined) {
      throw undefined.failure();
    } else if (owner instanceof String text) {
      Slice slice = Slice.of(start, stop, step, Text.length(text));
      return slice.step() == 1
          ? Text.substring(text, slice.start(), Math.max(slice.start(), slice.stop()))
          : Text.join("", slice.pick(Text.characters(text)));
    }
    Object content = owner instanceof TemplateObject object ? object.elements() : owner;
    if (!(content instanceof List<?> elements)
        || owner instanceof ValueSet
        || owner instanceof DictView) {
      throw new TemplateException("'" + Values.typeName(owner) + "' object cannot be sliced");
    }
    Slice slice = Slice.of(start, stop, step, elements.size());
    if (owner instanceof Range range) {
      return new Range(
          range.start() + slice.start() * range.step(),
          range.start() + slice.stop() * range.step(),
          range.step() * slice.step());
    }
    return owner instanceof Tuple ? new Tuple(slice.pick(elements)) : slice.pick(elements);
  }
}
