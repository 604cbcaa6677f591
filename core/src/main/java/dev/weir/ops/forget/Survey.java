package dev.weir.ops.forget;

import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.Json;
import dev.weir.base.PiiKey;
import dev.weir.base.Problem;
import dev.weir.base.RunRecord;
import dev.weir.base.Sql;
import dev.weir.lake.CatalogScrub;
import dev.weir.lake.Lake;
import dev.weir.lake.erasure.Erasure;
import dev.weir.load.privacy.Digested;
import dev.weir.load.privacy.Identifiers;
import dev.weir.load.settle.Bookkeeping;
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

  /** Refuses columns that cannot be blanked. */
  void requireBlankable(List<String> columns) {
    SortedSet<String> known = Roles.names();
    for (StoredTable table : tagged()) {
      Version newest = table.newest();
      known.addAll(ColumnNames.of(bench.columns(newest.last().table())));
      Set<String> bound = Replays.partitionColumns(newest);
      Keying.of(newest.last().world(), table.name())
          .ifPresent(keying -> bound.addAll(keying.columns()));
      bound.addAll(Bookkeeping.COLUMNS);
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
   * @return each with the type of its column
   */
  List<Map.Entry<String, String>> spellings(
      Collection<StoredTable> tables, Identifiers.Recogniser people) {
    List<Map.Entry<String, String>> found = new ArrayList<>();
    for (StoredTable table : tables) {
      table
          .freshFiles()
          .forEach(
              (version, files) -> {
                cancellation.check();
                for (Sieve.Candidates each :
                    files.isEmpty() ? List.<Sieve.Candidates>of() : candidates(version)) {
                  String query =
                      "select distinct value::varchar from (select %s as value from (%s)) where %s"
                          .formatted(
                              each.texts(),
                              bench.written(version.table(), files).query(),
                              people.names("value", each.type()));
                  found.addAll(
                      bench.session().list(query, row -> Map.entry(row.text(0), each.type())));
                }
              });
    }
    return found;
  }

  private List<Sieve.Candidates> candidates(Version version) {
    if (Recipes.isQuarantine(version.owner())) {
      return Sieve.candidates(version, inventory, scope, bench).stream()
          .map(each -> new Sieve.Candidates("unnest(" + each.texts() + ")", each.type()))
          .toList();
    }
    return scope
        .of(version)
        .that(bench.columns(version.table()), Role.KEY, Role.HASHED, Role.PICKED)
        .stream()
        .map(column -> new Sieve.Candidates(Sql.identifier(column.name()), column.type()))
        .toList();
  }

  /** Finds the people of an erasure again by their digests, which is all that is kept of them. */
  People recall(Erasure erasure, Lake lake, Optional<PiiKey> key) {
    People people = new People(key);
    Digested digested = Digested.of(bench.session(), List.of(erasure)).get(0);
    spellings(scope.tables(), digested)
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
