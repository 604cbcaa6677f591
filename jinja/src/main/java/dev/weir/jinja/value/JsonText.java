package dev.weir.jinja.value;

import java.util.Optional;

/** Python's {@code json.dumps} and {@code json.loads}. */
public final class JsonText {
  private JsonText() {}

  public static String dumps(Object value) {
    throw new UnsupportedOperationException();
  }

  /** As {@code json.dumps(value, sort_keys=True)}. */
  public static String dumpsSorted(Object value) {
    throw new UnsupportedOperationException();
  }

  /** The value of a JSON text; empty if the text is not JSON. */
  public static Optional<Object> loads(String text) {
    throw new UnsupportedOperationException();
  }
}
