package dev.weir.ops.forget;

import dev.weir.base.EngineKind;
import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.SqlException;
import dev.weir.engine.StoredRows;
import dev.weir.engine.lineage.QueryLineage;
import dev.weir.lake.LakeStates;
import dev.weir.lake.LakeTable;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import dev.weir.ops.forget.Recipes.Recipe;
import dev.weir.write.ColumnNames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.FileScanTask;

/** Works out what one version of a derived table would hold, had the people never been there. */
final class Replays {
  private final Version version;
  private final Bench bench;
  private final Successors successors;
  private final List<Column> comparable;

  Replays(Version version, Job job, Successors successors) {
    this.version = version;
    this.bench = job.bench();
    this.successors = successors;
    Roles roles = job.scope().of(version);
    this.comparable =
        bench.columns(version.table()).stream()
            .filter(
                column ->
                    !roles.varying().contains(column.name())
                        || roles.personal().contains(column.name()))
            .filter(column -> !bench.session().storage().isUntyped(column))
            .toList();
  }

  /** Whether the engine can tell the version's rows apart. Spark cannot compare maps. */
  boolean canCompare() {
    return bench.isHome()
        || comparable.stream().noneMatch(column -> column.type().contains("MAP("));
  }

  /**
   * The inputs that the erasure changes. A table that reads itself only to choose the new rows sees
   * what it saw then, or it would choose others.
   */
  List<LakeTable> changedInputs(Recipe recipe) {
    RelationName own = Recipes.principal(version.owner());
    return recipe.reads().stream()
        .flatMap(name -> recipe.scene().findTable(name).stream())
        .filter(table -> !successors.touched(table).isEmpty())
        .filter(table -> !table.name().equals(own) || takesValuesFrom(own, recipe))
        .toList();
  }

  /** As a running total does, or a query that carries yesterday's rows forward. */
  private boolean takesValuesFrom(RelationName table, Recipe recipe) {
    QueryLineage lineage = bench.lineage(recipe.sql(), recipe.engine(), recipe.scene());
    boolean isUnread = lineage.unknown() != null && recipe.engine() != EngineKind.DUCKDB;
    return isUnread
        || lineage.columns().stream()
            .flatMap(column -> column.sources().stream())
            .anyMatch(
                edge -> edge.influence().isDirect() && edge.column().relation().equals(table));
  }

  /** What a recipe reads after the erasure. */
  Relations after(Recipe recipe) {
    Map<RelationName, Relation> changed = new HashMap<>();
    changedInputs(recipe).forEach(table -> changed.put(table.name(), successors.after(table)));
    return new Scene(recipe.scene(), changed);
  }

  /** Whether the people's own rows of the input are enough to tell what a recipe makes of them. */
  boolean isRowByRow(Recipe recipe) {
    List<LakeTable> changed = changedInputs(recipe);
    return changed.size() == 1
        && successors.knowsRows(changed.get(0))
        && bench.over(recipe.scene()).isRowByRow(recipe.sql(), changed.get(0).name());
  }

  /** As {@link #whole}, from those rows alone. It does not tell where other rows came from. */
  Optional<Difference> ofChangedRows(Recipe recipe) {
    LakeTable input = changedInputs(recipe).get(0);
    List<FileScanTask> touched = successors.touched(input);
    Function<List<FileScanTask>, Relations> only =
        files -> {
          String rows = bench.keep(successors.places().edited(bench, bench.live(input, files)));
          return new Scene(
              recipe.scene(), Map.of(input.name(), LakeStates.asView(input, "from " + rows)));
        };
    return between(recipe, only.apply(touched), only.apply(successors.after(touched)));
  }

  /** Runs a recipe with the people and without. Empty if it no longer runs or gives no column. */
  Optional<Difference> whole(Recipe recipe) {
    return between(recipe, recipe.scene(), after(recipe));
  }

  private Optional<Difference> between(Recipe recipe, Relations before, Relations after) {
    if (!bench.runs(recipe)) {
      return Optional.empty();
    }
    try {
      String query = query(recipe, before);
      List<Column> given = bench.over(before).describe(query);
      List<Column> columns =
          comparable.stream()
              .filter(column -> ColumnNames.findColumn(column.name(), given).isPresent())
              .toList();
      if (columns.isEmpty()) {
        return Optional.empty();
      }
      String rows =
          "select %s from %s"
              .formatted(Difference.values(columns, bench.dialect()), Sql.enclosed(query));
      String with = bench.keep(rows);
      bench.over(after);
      return Optional.of(new Difference(bench, columns, with, bench.keep(rows), fixed()));
    } catch (SqlException noLongerRuns) {
      if (noLongerRuns.liesWithMachine()) {
        throw noLongerRuns;
      }
      return Optional.empty();
    }
  }

  /** A model's quarantine has each row as one JSON text. */
  private String query(Recipe recipe, Relations scene) {
    return Recipes.isQuarantine(version.owner())
        ? "select %s as _record from %s"
            .formatted(
                bench.session().dialect().json(bench.over(scene).describe(recipe.sql())),
                Sql.enclosed(recipe.sql()))
        : recipe.sql();
  }

  /**
   * What the erasure does to the rows that a version took out of its parent. It may have written
   * them again, as compaction does, or a snapshot that ends a row's time.
   *
   * @param copied the columns that a row keeps when that happens
   */
  Optional<Difference> carried(Version parent, Predicate<Column> copied) {
    List<FileScanTask> left = StoredRows.without(parent.files(), version.files());
    List<Column> columns = comparable.stream().filter(copied).toList();
    if (left.isEmpty() || columns.isEmpty()) {
      return Optional.empty();
    }
    Set<String> locations =
        left.stream().map(task -> task.file().location()).collect(Collectors.toSet());
    List<FileScanTask> thinned =
        version.files().stream()
            .filter(task -> locations.contains(task.file().location()))
            .toList();
    Function<UnaryOperator<List<FileScanTask>>, String> taken =
        state ->
            bench.keep(
                "select %1$s from (%2$s) except all select %1$s from (%3$s)"
                    .formatted(
                        Difference.values(columns, bench.dialect()),
                        bench.live(version.table(), state.apply(left)).query(),
                        bench.live(version.table(), state.apply(thinned)).query()));
    return Optional.of(
        new Difference(
            bench, columns, taken.apply(files -> files), taken.apply(successors::after), fixed()));
  }

  /** Whether a version has taken rows out of a file of its parent that has the people. */
  boolean carriesFrom(Version parent) {
    return !StoredRows.without(successors.touched(parent.files()), version.files()).isEmpty();
  }

  /** The columns by which any of the version's files are partitioned. */
  Set<String> fixed() {
    return partitionColumns(version);
  }

  static Set<String> partitionColumns(Version version) {
    Set<String> names = Roles.names();
    version.files().stream()
        .map(FileScanTask::spec)
        .distinct()
        .flatMap(spec -> spec.fields().stream())
        .filter(field -> !field.transform().isVoid())
        .flatMap(
            field -> Stream.ofNullable(version.table().schema().findColumnName(field.sourceId())))
        .forEach(names::add);
    return names;
  }
}
