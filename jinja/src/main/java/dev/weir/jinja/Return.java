package dev.weir.jinja;

/** Carries the value of {@link Renderer#RETURN} out to the nearest macro call. */
final class Return extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Object value;

  Return(Object value) {
    super(null, null, false, false);
    this.value = value;
  }

  Object value() {
    return value;
  }
}
