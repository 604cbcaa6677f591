package dev.weir.server.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.weir.ops.cube.Pivot;
import dev.weir.ops.cube.Slice;
import dev.weir.server.Site;
import dev.weir.server.sql.Cubes;
import dev.weir.server.sql.SqlRequest;
import dev.weir.server.sql.SqlResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Queries and cubes. */
record SqlApi(Site site) {
  record FileRequest(
      String sql,
      @Nullable String run,
      @Nullable String at,
      @Nullable Integer limit,
      @JsonPropertyDescription("csv (default), xlsx, json or parquet.") @Nullable String format) {}

  record CubeList(List<Cubes.Entry> cubes) {}

  record Question(
      @JsonPropertyDescription("The dimensions down the side.") List<String> rows,
      @JsonPropertyDescription("The dimensions across the top.") List<String> columns,
      @JsonPropertyDescription("The one value that each of some dimensions must have.")
          Map<String, @Nullable String> fixed,
      @JsonPropertyDescription("With none, all.") List<String> measures) {
    Slice slice() {
      Map<String, Optional<String>> values = new LinkedHashMap<>();
      fixed.forEach((dimension, value) -> values.put(dimension, Optional.ofNullable(value)));
      return new Slice(rows, columns, values, measures);
    }
  }

  void addTo(Routes routes) {
    routes
        .post("/sql", SqlRequest.class)
        .named("query", "The first rows of a query over the lake, as text.")
        .openToViewers()
        .answers(SqlResult.class, call -> site.sql().query(call.caller(), call.input()));
    routes
        .post("/sql/download", FileRequest.class)
        .named("download", "Every row of a query, as a file.")
        .openToViewers()
        .sendsFile(this::download);
    routes
        .get("/cubes")
        .named("listCubes", "The cubes, with their dimensions and measures.")
        .answers(CubeList.class, call -> new CubeList(site.cubes().list()));
    routes
        .post("/cubes/{cube}/pivot", Question.class)
        .named("pivotCube", "A slice of a cube, with its totals.")
        .openToViewers()
        .answers(
            Pivot.class,
            call -> site.cubes().pivot(call.caller(), call.path("cube"), call.input().slice()));
  }

  private void download(Call<FileRequest> call) {
    FileRequest wanted = call.input();
    site.sql()
        .download(
            call.caller(),
            new SqlRequest(wanted.sql(), wanted.run(), wanted.at(), wanted.limit()),
            Objects.requireNonNullElse(wanted.format(), "csv"),
            call.request());
  }
}
