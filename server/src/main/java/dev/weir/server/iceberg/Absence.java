package dev.weir.server.iceberg;

/** A namespace, table or view that the catalog does not have. Clients tell which by the type. */
final class Absence extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String kind;

  /**
   * @param kind {@code Namespace}, {@code Table} or {@code View}
   */
  Absence(String kind, String name) {
    super(kind + " does not exist: " + name);
    this.kind = kind;
  }

  String type() {
    return "NoSuch" + kind + "Exception";
  }
}
