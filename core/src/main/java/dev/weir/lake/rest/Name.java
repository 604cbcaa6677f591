package dev.weir.lake.rest;

import dev.weir.base.RelationName;
import dev.weir.lake.database.CatalogEntry;
import dev.weir.lake.iceberg.Kind;
import java.util.Comparator;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;

/** The name of a table or view in a catalog, which tells case apart. */
record Name(String namespace, String name) implements Comparable<Name> {
  private static final Comparator<Name> ORDER =
      Comparator.comparing(Name::namespace).thenComparing(Name::name);

  static Name of(CatalogEntry entry) {
    return new Name(entry.namespace(), entry.name());
  }

  /** Where a table waits until the name that it is to have is free. */
  Name waitingPlace(String uuid) {
    return new Name(namespace, "weir_moving_" + uuid.replace("-", ""));
  }

  TableIdentifier identifier() {
    return TableIdentifier.of(Namespace.of(namespace), name);
  }

  RelationName relation() {
    return new RelationName(namespace, name);
  }

  CatalogEntry entry(Kind kind, String file) {
    return new CatalogEntry(namespace, name, kind, file);
  }

  @Override
  public int compareTo(Name other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return namespace + "." + name;
  }
}
