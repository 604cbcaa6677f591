package dev.weir.jinja.value;

import org.jspecify.annotations.Nullable;

/** Jinja's namespace: the one kind of object whose attributes a template may set. */
public final class Namespace implements TemplateObject {
  private final Dict attributes;

  public Namespace(Dict attributes) {
    this.attributes = attributes;
  }

  public Dict attributes() {
    return attributes;
  }

  @Override
  public @Nullable Object attribute(String name) {
    return attributes.get(name);
  }

  @Override
  public String typeName() {
    return "Namespace";
  }

  @Override
  public String repr() {
    return new Printer().print(this);
  }
}
