package dev.weir.server.console;

import dev.weir.base.WeirException;
import dev.weir.server.Site;
import dev.weir.server.access.Caller;
import dev.weir.server.access.Role;
import dev.weir.server.catalog.TableEntry;
import dev.weir.server.console.view.SqlView;
import dev.weir.server.sql.SqlRequest;
import dev.weir.server.sql.SqlResult;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.Comparator;
import java.util.List;

/** The page for queries. A link only fills the query in, so that no other site can have one run. */
record SqlPages(Site site, Pages pages) {
  private static final int SHOWN_ROWS = 1000;

  void install(RoutesConfig routes) {
    routes.get("/sql", this::open);
    routes.post("/sql", this::run, Role.VIEWER);
    routes.post("/sql/download", this::download, Role.VIEWER);
  }

  private void open(Context request) {
    SqlRequest query =
        new SqlRequest(
            Given.inAddress(request, "sql").orElse(""),
            Given.inAddress(request, "run").orElse(null),
            Given.inAddress(request, "at").orElse(null),
            null);
    pages.show(request, "sql", new SqlView(query, null, null, tables()));
  }

  /** A query that fails comes back with its problem, to be mended. */
  private void run(Context request) {
    SqlRequest query = posted(request);
    try {
      SqlResult result =
          site.sql()
              .query(
                  Caller.of(request),
                  new SqlRequest(query.sql(), query.run(), query.at(), SHOWN_ROWS));
      pages.show(request, "sql", new SqlView(query, result, null, tables()));
    } catch (WeirException failure) {
      pages.show(
          request,
          "sql",
          new SqlView(query, null, pages.withoutSecrets(failure.problem()), tables()));
    }
  }

  private void download(Context request) {
    site.sql()
        .download(
            Caller.of(request),
            posted(request),
            Given.inForm(request, "format").orElse("csv"),
            request);
  }

  private static SqlRequest posted(Context request) {
    return new SqlRequest(
        Given.inForm(request, "sql").orElse(""),
        Given.inForm(request, "run").orElse(null),
        Given.inForm(request, "at").orElse(null),
        null);
  }

  private List<TableEntry> tables() {
    return site.reports().tables().catalog().entries().stream()
        .filter(table -> table.stored() != null)
        .sorted(Comparator.comparing(TableEntry::relation))
        .toList();
  }
}
