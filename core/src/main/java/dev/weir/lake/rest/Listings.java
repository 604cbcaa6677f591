package dev.weir.lake.rest;

import dev.weir.lake.iceberg.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.rest.Endpoint;
import org.apache.iceberg.rest.RESTResponse;
import org.apache.iceberg.rest.responses.ListNamespacesResponse;
import org.apache.iceberg.rest.responses.ListTablesResponse;
import org.jspecify.annotations.Nullable;

/** Reads a REST catalog's listings, page by page. */
record Listings(RestClient client) {
  /** Those of the top level. */
  List<String> namespaces() {
    if (!client.offers(Endpoint.V1_LIST_NAMESPACES)) {
      return List.of();
    }
    return pages(
            "list the namespaces",
            client.paths().namespaces(),
            ListNamespacesResponse.class,
            ListNamespacesResponse::nextPageToken)
        .stream()
        .flatMap(page -> page.namespaces().stream())
        .filter(namespace -> namespace.length() == 1)
        .map(namespace -> namespace.level(0))
        .toList();
  }

  /** None, if the namespace is gone or this user may not list it. */
  Map<Name, Kind> relationsIn(String schema) {
    Map<Name, Kind> found = new HashMap<>();
    Namespace namespace = Namespace.of(schema);
    if (client.offers(Endpoint.V1_LIST_TABLES)) {
      names(schema, client.paths().tables(namespace)).forEach(name -> found.put(name, Kind.TABLE));
    }
    if (client.offers(Endpoint.V1_LIST_VIEWS)) {
      names(schema, client.paths().views(namespace)).forEach(name -> found.put(name, Kind.VIEW));
    }
    return found;
  }

  private List<Name> names(String schema, String path) {
    return Refusal.unless(
            Set.of(Refusal.NOT_FOUND, Refusal.FORBIDDEN),
            () ->
                pages(
                    "list " + schema,
                    path,
                    ListTablesResponse.class,
                    ListTablesResponse::nextPageToken))
        .orElse(List.of())
        .stream()
        .flatMap(page -> page.identifiers().stream())
        .map(TableIdentifier::name)
        .map(name -> new Name(schema, name))
        .toList();
  }

  /** An empty token asks for the first page. A token that comes again would never end. */
  private <T extends RESTResponse> List<T> pages(
      String deed, String path, Class<T> type, Function<T, @Nullable String> next) {
    List<T> pages = new ArrayList<>();
    Map<String, String> query = new HashMap<>();
    client.pageSize().ifPresent(size -> query.put("pageSize", size));
    Set<String> asked = new HashSet<>();
    String token = "";
    while (token != null && asked.add(token)) {
      query.put("pageToken", token);
      T page = client.get(deed, path, query, type);
      pages.add(page);
      token = next.apply(page);
    }
    return pages;
  }
}
