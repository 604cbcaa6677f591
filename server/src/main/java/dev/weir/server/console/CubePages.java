package dev.weir.server.console;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.ops.cube.Pivot;
import dev.weir.ops.cube.Slice;
import dev.weir.project.manifest.Cube;
import dev.weir.project.manifest.Model;
import dev.weir.server.Site;
import dev.weir.server.access.Caller;
import dev.weir.server.catalog.Catalog;
import dev.weir.server.catalog.TableEntry;
import dev.weir.server.console.view.CubeView;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The cubes, and the slices of each. A slice is all in its address, so it can be passed on. */
record CubePages(Site site, Pages pages) {

  void install(RoutesConfig routes) {
    routes.get("/cubes", request -> pages.show(request, "cubes", site.cubes().list()));
    routes.get("/cubes/{cube}", this::show);
  }

  private void show(Context request) {
    Catalog catalog = site.reports().tables().catalog();
    TableEntry table = catalog.require(request.pathParam("cube"));
    Cube cube =
        Optional.ofNullable(table.id())
            .map(catalog.manifest()::node)
            .flatMap(node -> node instanceof Model model ? model.cube() : Optional.empty())
            .orElseThrow(
                () ->
                    Problem.of(ErrorCode.NODE_NOT_FOUND, "%s is not a cube.", table.name())
                        .withHint("A cube is a model with materialized='cube'.")
                        .toException());
    if (table.stored() == null) {
      throw Problem.of(ErrorCode.NODE_NOT_FOUND, "The cube %s has not been built.", table.name())
          .withHint("Run `weir build --select +" + table.name() + "`.")
          .toException();
    }
    Pivot pivot = site.cubes().pivot(Caller.of(request), table.name(), slice(request, cube));
    List<String> finer = pivot.slice().finer(cube);
    Optional<String> into =
        Given.inAddress(request, "into")
            .filter(finer::contains)
            .or(() -> finer.stream().findFirst());
    pages.show(request, "cube", new CubeView(table, cube, pivot, into.orElse(null)));
  }

  private static Slice slice(Context request, Cube cube) {
    Map<String, Optional<String>> fixed = new LinkedHashMap<>();
    request
        .queryParamMap()
        .forEach(
            (name, values) -> {
              if (name.startsWith(CubeView.FIXED)) {
                fixed.put(name.substring(CubeView.FIXED.length()), Optional.of(values.get(0)));
              } else if (name.equals("null")) {
                values.forEach(dimension -> fixed.put(dimension, Optional.empty()));
              }
            });
    return new Slice(
        request.queryParams("rows").isEmpty()
            ? cube.dimensions().subList(0, 1)
            : named(request, "rows"),
        named(request, "columns"),
        fixed,
        named(request, "measure"));
  }

  private static List<String> named(Context request, String parameter) {
    return request.queryParams(parameter).stream()
        .filter(name -> !name.isEmpty())
        .distinct()
        .toList();
  }
}
