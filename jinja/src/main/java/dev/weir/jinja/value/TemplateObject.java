package dev.weir.jinja.value;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * An object that the host shows to templates. Templates see only what these methods answer; null
 * means "I have no such thing". Answers must be template values (see {@link Values#from}). Java's
 * {@code equals} and {@code hashCode} serve for {@code ==} and for dict keys. An object that can be
 * called implements {@link Callable}.
 */
public interface TemplateObject {
  /** The name that error messages use, like a Python class name. */
  String typeName();

  /** {@code object.name}, and {@code object['name']} when there is no such item. */
  default @Nullable Object attribute(String name) {
    return null;
  }

  /** {@code object[key]}, and {@code object.key} when there is no such attribute. */
  default @Nullable Object item(Object key) {
    return null;
  }

  /** What a loop over the object visits. It also serves {@code in} and slices. */
  default @Nullable Iterable<?> elements() {
    return null;
  }

  /** Python's {@code len}; by default the size of {@link #elements} if that is a collection. */
  default @Nullable Integer length() {
    return elements() instanceof Collection<?> collection ? collection.size() : null;
  }

  /** The content of an object that is a mapping, for {@code **}, {@code dict()} and JSON. */
  default @Nullable Dict mapping() {
    return null;
  }

  default boolean truthy() {
    Integer length = length();
    return length == null || length > 0;
  }

  /** What <code>{{ object }}</code> prints. */
  default String str() {
    return repr();
  }

  /** How the object prints inside a list or dict. */
  default String repr() {
    return "<" + typeName() + ">";
  }

  /** {@code '{:specification}'.format(object)}, for a specification that is not empty. */
  default @Nullable String format(String specification) {
    return null;
  }

  /** {@code object <operator> right}. */
  default @Nullable Object operate(Operator operator, Object right) {
    return null;
  }

  /** {@code left <operator> object}, asked when the left value has no answer. */
  default @Nullable Object operateOnRight(Operator operator, Object left) {
    return null;
  }

  /** {@code -object}. */
  default @Nullable Object negate() {
    return null;
  }

  /** Negative, zero or positive, as this object sorts before, with or after the other value. */
  default @Nullable Integer order(Object other) {
    return null;
  }
}
