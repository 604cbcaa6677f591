package dev.weir.ops.forget;

import dev.weir.base.Cancellation;
import dev.weir.base.EngineChoice;
import dev.weir.base.ErrorCode;
import dev.weir.base.Json;
import dev.weir.base.LoadMarks;
import dev.weir.base.PiiKey;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.RunRecord;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.SqlDialect;
import dev.weir.lake.CatalogScrub;
import dev.weir.lake.Lake;
import dev.weir.lake.LakeView;
import dev.weir.lake.Relations;
import dev.weir.lake.erasure.Erasure;
import dev.weir.load.privacy.Digested;
import dev.weir.load.privacy.Identifiers;
import dev.weir.ops.forget.Roles.Role;
import dev.weir.project.Project;
import dev.weir.write.ColumnNames;
import dev.weir.write.Keying;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One reading of the lake and the project, for the erasure of one subject's people. */
record Survey(
    Inventory inventory, Recipes recipes, Scope scope, Bench bench, Cancellation cancellation) {
  private static final Pattern WORDS =
      Pattern.compile("[\\w.+-]+@[\\w.-]*\\w|(?<=['\"])[^'\"]{1,200}(?=['\"])");

  static Survey of(
      Lake lake,
      Optional<Project> project,
      String subject,
      List<String> columns,
      Bench bench,
      Cancellation cancellation) {
    Inventory inventory = new Inventory(lake.states().worlds());
    Recipes recipes = new Recipes(inventory, bench, project);
    Tags tags = Tags.of(subject, lake.erasures().list(), project, inventory, bench);
    return new Survey(
        inventory,
        recipes,
        new Scope(inventory, recipes, tags, bench, columns),
        bench,
        cancellation);
  }

  Job job(Erasure erasure, People people) {
    return new Job(erasure, people, inventory, recipes, scope, bench, cancellation);
  }

  List<StoredTable> tagged() {
    return scope.tables().stream()
        .filter(table -> scope.isTagged(table) && Recipes.principal(table).equals(table.name()))
        .toList();
  }

  /**
   * Fails if a cluster that will be needed does not answer, since an open erasure stops all runs.
   */
  void requireEngines() {
    scope.tables().forEach(table -> table.versions().forEach(recipes::benchOf));
    Relations main = inventory.main();
    for (RelationName name : main.names()) {
      if (main.find(name).orElseThrow() instanceof LakeView view) {
        bench.all().on(EngineChoice.of(view.engine()));
      }
    }
    bench.all().requireAnswers();
  }

  /** Refuses columns that cannot be blanked. */
  void requireBlankable(List<String> columns) {
    SortedSet<String> known = Roles.names();
    for (StoredTable table : tagged()) {
      Version newest = table.newest();
      known.addAll(ColumnNames.of(bench.columns(newest.last().table())));
      Set<String> bound = Replays.partitionColumns(newest);
      Keying.of(newest.last().world(), table.name())
          .ifPresent(keying -> bound.addAll(keying.columns()));
      bound.addAll(LoadMarks.COLUMNS);
      for (String column : columns) {
        if (bound.contains(column)) {
          throw Problem.of(
                  ErrorCode.INVALID_ARGUMENT,
                  "'%s' cannot be blanked, since %s keeps its rows by it.",
                  column,
                  table.name())
              .withHint("Leave it out of --columns, or leave --columns out to erase whole rows.")
              .toException();
        }
      }
    }
    for (String column : columns) {
      if (!known.isEmpty() && !known.contains(column)) {
        throw Problem.of(
                ErrorCode.INVALID_ARGUMENT, "No table with that subject has a column '%s'.", column)
            .suggesting(column, known)
            .toException();
      }
    }
  }

  /**
   * The values, as the lake spells them, that name some people.
   *
   * @param tables where to look
   * @param people gives what recognises them on a bench
   * @return each with the type of its column
   */
  List<Map.Entry<String, String>> spellings(
      Collection<StoredTable> tables, Function<Bench, Identifiers.Recogniser> people) {
    List<Map.Entry<String, String>> found = new ArrayList<>();
    for (StoredTable table : tables) {
      table
          .freshFiles()
          .forEach(
              (version, files) -> {
                cancellation.check();
                Bench own = recipes.benchOf(version);
                for (Sieve.Candidates each :
                    files.isEmpty() ? List.<Sieve.Candidates>of() : candidates(version, own)) {
                  // A record has each of its fields as text.
                  String type = Recipes.isQuarantine(table) ? SqlDialect.TEXT : each.type();
                  String query =
                      "select distinct %s from (select %s as value from (%s)) where %s"
                          .formatted(
                              own.dialect().text("value", type),
                              each.texts(),
                              own.written(version.table(), files).query(),
                              people
                                  .apply(own)
                                  .names(
                                      "value",
                                      Column.isNumberType(each.type()) ? each.type() : type));
                  found.addAll(
                      own.session().list(query, row -> Map.entry(row.text(0), each.type())));
                }
              });
    }
    return found;
  }

  private List<Sieve.Candidates> candidates(Version version, Bench own) {
    if (Recipes.isQuarantine(version.owner())) {
      return Sieve.candidates(version, inventory, scope, own).stream()
          .map(each -> new Sieve.Candidates(own.dialect().each(each.texts()), each.type()))
          .toList();
    }
    return scope
        .of(version)
        .that(own.columns(version.table()), Role.KEY, Role.HASHED, Role.PICKED)
        .stream()
        .map(column -> new Sieve.Candidates(own.dialect().identifier(column.name()), column.type()))
        .toList();
  }

  /** Finds the people of an erasure again by their digests, which is all that is kept of them. */
  People recall(Erasure erasure, Lake lake, Optional<PiiKey> key) {
    People people = new People(key);
    Digested digested = Digested.of(bench.session(), List.of(erasure)).get(0);
    spellings(scope.tables(), own -> new Digested(own.session().loadDialect(), digested.digests()))
        .forEach(value -> people.addStored(value.getKey(), value.getValue()));
    CatalogScrub catalog = lake.scrub();
    SortedSet<String> words = new TreeSet<>();
    for (String id : catalog.runs()) {
      RunRecord run = catalog.run(id);
      WORDS
          .matcher(Json.write(Arrays.asList(run.findings(), run.problem())))
          .results()
          .forEach(word -> words.add(word.group()));
    }
    String query = "select value from unnest([%s]::varchar[]) as words(value) where %s";
    bench
        .session()
        .list(
            query.formatted(
                words.stream().map(Sql::literal).collect(Collectors.joining(", ")),
                digested.names("value", "VARCHAR")),
            row -> row.text(0))
        .forEach(people::addTyped);
    return people;
  }
}
