package dev.weir.jinja.value;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A name, attribute or item that does not exist. It prints as nothing, is false, loops as empty and
 * fails on any other use.
 */
public final class Undefined implements TemplateObject {
  private final String reason;

  /** The reason is the message of the failure, such as {@code 'x' is undefined}. */
  public Undefined(String reason) {
    this.reason = reason;
  }

  public TemplateException failure() {
    return new TemplateException(TemplateException.Kind.UNDEFINED, reason);
  }

  @Override
  public String typeName() {
    return "Undefined";
  }

  @Override
  public Iterable<?> elements() {
    return List.of();
  }

  @Override
  public String str() {
    return "";
  }

  @Override
  public String repr() {
    return "Undefined";
  }

  @Override
  public Object operate(Operator operator, Object right) {
    throw failure();
  }

  @Override
  public Object operateOnRight(Operator operator, Object left) {
    throw failure();
  }

  @Override
  public Object negate() {
    throw failure();
  }

  @Override
  public Integer order(Object other) {
    throw failure();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Undefined;
  }

  @Override
  public int hashCode() {
    return 0;
  }
}
