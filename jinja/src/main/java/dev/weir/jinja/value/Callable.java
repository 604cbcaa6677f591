package dev.weir.jinja.value;

/** A function, method or macro. A lambda will do. */
@FunctionalInterface
public interface Callable extends TemplateObject {
  /** Gives a template value: {@link None#NONE} or an empty string if there is nothing to give. */
  Object call(Arguments arguments);

  @Override
  default String typeName() {
    return "function";
  }
}
