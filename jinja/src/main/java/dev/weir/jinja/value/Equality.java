package dev.weir.jinja.value;

final class Equality {
  private Equality() {}

  static Object key(Object value) {
    return value;
  }
}
