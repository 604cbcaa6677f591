package dev.weir.server.iceberg;

import dev.weir.base.RelationName;
import dev.weir.lake.LakeTable;
import dev.weir.lake.LakeView;
import dev.weir.lake.Relations;
import io.javalin.http.Context;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Finds what a request names. As in Iceberg's JDBC catalog, a dot in a schema's name parts the
 * levels of a namespace. As everywhere in Weir, case does not matter.
 */
record CatalogNames(Relations lake) {
  /** What parts the levels in an address. */
  private static final char SEPARATOR = 0x1f;

  /** Every schema that has a relation, and those above it. */
  SortedSet<String> namespaces() {
    SortedSet<String> all = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (RelationName name : lake.names()) {
      String schema = name.schema();
      for (int end = schema.length(); end > 0; end = schema.lastIndexOf('.', end - 1)) {
        all.add(schema.substring(0, end));
      }
    }
    return all;
  }

  static List<String> levels(String namespace) {
    return List.of(namespace.split("\\.", -1));
  }

  String namespace(String written) {
    String dotted = written.replace(SEPARATOR, '.');
    return spellings(dotted)
        .flatMap(meant -> namespaces().stream().filter(meant::equalsIgnoreCase))
        .findFirst()
        .orElseThrow(() -> new Absence("Namespace", dotted));
  }

  LakeTable table(Context request) {
    return find(request, "Table", LakeTable.class);
  }

  LakeView view(Context request) {
    return find(request, "View", LakeView.class);
  }

  private <T> T find(Context request, String kind, Class<T> type) {
    String schema = request.pathParam("namespace").replace(SEPARATOR, '.');
    String name = request.pathParam(kind.toLowerCase(Locale.ROOT));
    return spellings(schema)
        .flatMap(each -> spellings(name).map(other -> new RelationName(each, other)))
        .flatMap(meant -> lake.find(meant).stream())
        .filter(type::isInstance)
        .map(type::cast)
        .findFirst()
        .orElseThrow(() -> new Absence(kind, schema + "." + name));
  }

  /** Iceberg's Java client encodes a path as a form, with a plus sign for a space. */
  private static Stream<String> spellings(String name) {
    return Stream.of(name, name.replace('+', ' '));
  }
}
