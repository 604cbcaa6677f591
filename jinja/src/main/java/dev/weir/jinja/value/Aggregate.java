package dev.weir.jinja.value;

import java.util.List;

/** A built-in collection that prints as its elements between brackets. */
abstract sealed class Aggregate implements TemplateObject permits Tuple, ValueSet, DictView {
  @Override
  public abstract List<Object> elements();

  abstract String opening();

  abstract String closing();

  @Override
  public final String repr() {
    return new Printer().print(this);
  }
}
