package dev.weir.ops.forget;

import dev.weir.base.RelationName;
import dev.weir.base.WeirException;
import dev.weir.engine.lineage.ColumnLineage;
import dev.weir.engine.lineage.ColumnName;
import dev.weir.lake.LakeStates.Tie;
import dev.weir.lake.LakeStates.World;
import dev.weir.lake.LakeTable;
import dev.weir.lake.LakeView;
import dev.weir.lake.Lenders;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import dev.weir.lake.refs.Commit;
import dev.weir.model.lineage.TemplateReads;
import dev.weir.ops.forget.Roles.Role;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.TypeUtil;

/**
 * Finds the tables and views that the people have reached by a way that no stored query retraces: a
 * template, a pivot, a temporary table, a variable, a macro or a hook.
 *
 * <p>Such a one cannot be mended, and Iceberg's metadata keeps its earlier columns and queries. So
 * it is in doubt as a whole until it is dropped, and then the states that show it are given up.
 */
final class Detours {
  /** A later erasure knows a cause again by its words. */
  private enum Cause {
    VALUE("The value is in its query or in the name of a column."),
    WRITTEN_IN("A template or a pivot has put values that only they had into it."),
    COPIED("It has read their table by way of a temporary table, a variable, a macro or a hook."),
    STRANGER("Nothing tells what it was made from, but it has values that only they had."),
    BELOW("It is made from a table or view that has to be dropped.");

    final String words;

    Cause(String words) {
      this.words = words;
    }
  }

  /** One Iceberg table or view through all states. */
  private static final class Thing {
    final List<World> worlds = new ArrayList<>();

    /** The last state that each of its queries has made. */
    final Map<Optional<String>, Relation> byQuery = new LinkedHashMap<>();

    /** The identities of what it was computed from, or is kept beside. */
    final Set<String> inputs = new HashSet<>();

    final Set<String> tokens = new HashSet<>();

    Tie tie() {
      return worlds.stream().map(World::tie).max(Comparator.naturalOrder()).orElseThrow();
    }
  }

  private final Job job;
  private final Successors successors;
  private final OwnValues own;
  private final Doubts earlier;
  private final Predicate<StoredTable> touched;
  private final Map<String, Thing> things = new LinkedHashMap<>();
  private final Map<String, Relation> latest = new HashMap<>();
  private final Map<String, Cause> causes = new LinkedHashMap<>();

  /**
   * @param touched the tables in which the erasure has found the people, or may have missed them
   */
  Detours(
      Job job,
      Successors successors,
      OwnValues own,
      Doubts earlier,
      Predicate<StoredTable> touched) {
    this.job = job;
    this.successors = successors;
    this.own = own;
    this.earlier = earlier;
    this.touched = touched;
    job.inventory().worlds().forEach(this::note);
    things.forEach(
        (identity, thing) -> {
          job.cancellation().check();
          Relation relation = latest(identity);
          remembered(relation)
              .or(() -> found(relation, thing))
              .ifPresent(cause -> causes.put(identity, cause));
        });
    int before;
    do {
      before = causes.size();
      things.forEach(
          (identity, thing) -> {
            if (thing.inputs.stream().anyMatch(causes::containsKey)) {
              causes.putIfAbsent(identity, Cause.BELOW);
            }
          });
    } while (causes.size() > before);
  }

  private void note(World world) {
    for (RelationName name : world.relations().names()) {
      Relation relation = world.relations().find(name).orElseThrow();
      Thing thing = things.computeIfAbsent(relation.identity(), any -> new Thing());
      thing.worlds.add(world);
      latest.put(relation.identity(), relation);
      thing.byQuery.put(Optional.ofNullable(relation.provenance().compiledSql()), relation);
      // A view has no rows, and a table's inputs include all that its views read.
      if (relation instanceof LakeTable && thing.tokens.add(relation.token())) {
        // One that was made anew may have the data version of the old, so the state decides first.
        Map<RelationName, Relation> kept = job.inventory().inputsOf(relation.provenance());
        kept.keySet().retainAll(relation.provenance().movedInputs(world.relations()));
        Stream.concat(relation.provenance().inputs().keySet().stream(), principal(relation))
            .filter(input -> !input.equals(name))
            .flatMap(input -> new Scene(own(world), kept).find(input).stream())
            .forEach(input -> thing.inputs.add(input.identity()));
      }
    }
  }

  /** Without what it borrows from another target's lake. */
  private static Relations own(World world) {
    return Lenders.without(world.relations());
  }

  private Stream<RelationName> principal(Relation table) {
    return Stream.of(Recipes.principal(job.inventory().table(table.identity())));
  }

  /** Once a table's key is tagged, its rows go by that. */
  private Optional<Cause> remembered(Relation relation) {
    return Stream.of(Cause.values())
        .filter(cause -> earlier.say(relation, cause.words))
        .filter(cause -> (cause != Cause.COPIED && cause != Cause.STRANGER) || !hasKey(relation))
        .findFirst();
  }

  private Optional<Cause> found(Relation relation, Thing thing) {
    if (thing.byQuery.values().stream().anyMatch(this::isDefinedWithValue)) {
      return Optional.of(Cause.VALUE);
    }
    Set<String> fetched = Roles.names();
    for (ColumnName read : reads(thing)) {
      List<Relation> sources = under(read.relation(), thing);
      sources.forEach(source -> thing.inputs.add(source.identity()));
      if (sources.stream().anyMatch(this::isTouched)) {
        fetched.add(read.name());
      }
    }
    if (fetched.contains(ColumnLineage.ANY) && !hasKey(relation) && relation instanceof LakeTable) {
      return Optional.of(Cause.COPIED);
    }
    if (thing.byQuery.values().stream().anyMatch(state -> isWrittenIn(state, fetched))
        || (!fetched.isEmpty() && (own.areCutShort(fetched) || hasOwnValues(relation)))) {
      return Optional.of(Cause.WRITTEN_IN);
    }
    return stored(relation).filter(job.scope()::isStranger).isPresent()
            && !hasKey(relation)
            && hasOwnValues(relation)
        ? Optional.of(Cause.STRANGER)
        : Optional.empty();
  }

  /** A view that calls a macro has no rows itself, but gives them to the tables that read it. */
  private List<ColumnName> reads(Thing thing) {
    return Stream.concat(
            thing.byQuery.values().stream().flatMap(state -> TemplateReads.of(state).stream()),
            thing.inputs.stream()
                .map(this::latest)
                .filter(LakeView.class::isInstance)
                .flatMap(view -> TemplateReads.of(view).stream())
                .filter(read -> read.name().equals(ColumnLineage.ANY)))
        .distinct()
        .toList();
  }

  /** What has had a name while something was there, and for a view all that it reads. */
  private List<Relation> under(RelationName name, Thing reader) {
    Map<String, Relation> found = new LinkedHashMap<>();
    for (World world : reader.worlds) {
      Optional<Relation> named = own(world).find(name);
      named.ifPresent(relation -> found.put(relation.identity(), relation));
      named.filter(LakeView.class::isInstance).stream()
          .flatMap(view -> view.provenance().inputs().keySet().stream())
          .flatMap(input -> own(world).find(input).stream())
          .forEach(input -> found.put(input.identity(), input));
    }
    return List.copyOf(found.values());
  }

  /** An erasure takes the value out of a table's stored query, but not out of a view's own. */
  private boolean isDefinedWithValue(Relation state) {
    if (!job.hidesValue() || !stored(state).map(job.scope().tables()::contains).orElse(true)) {
      return false;
    }
    String definition = names(state) + (state instanceof LakeView ? " " + query(state) : "");
    return !job.people().eraser().apply(definition).equals(definition);
  }

  private boolean isWrittenIn(Relation state, Set<String> fetched) {
    String query = job.people().eraser().apply(query(state));
    if (!fetched.isEmpty()) {
      return own.areIn(query + " " + names(state), fetched);
    }
    return query.toLowerCase(Locale.ROOT).contains("pivot")
        && stored(state).stream().flatMap(job.scope()::sources).anyMatch(touched)
        && own.areIn(names(state), Set.of());
  }

  private boolean hasOwnValues(Relation relation) {
    StoredTable table = stored(relation).orElse(null);
    if (table == null) {
      return false;
    }
    Set<String> handled = job.scope().tables().contains(table) ? job.people().texts() : Set.of();
    return table.freshFiles().entrySet().stream()
        .anyMatch(fresh -> has(fresh.getKey().table(), fresh.getValue(), handled));
  }

  private boolean has(LakeTable table, List<FileScanTask> files, Set<String> handled) {
    try {
      return own.areIn(table, successors.after(files), handled);
    } catch (WeirException unreadable) {
      if (TableEraser.isFault(unreadable, table.warehouse(), files)) {
        throw unreadable;
      }
      // One that the erasure concerns is in doubt for that already.
      return !job.scope().tables().contains(job.inventory().table(table.identity()));
    }
  }

  private boolean isTouched(Relation relation) {
    return stored(relation).filter(touched).isPresent();
  }

  private boolean hasKey(Relation relation) {
    return stored(relation)
        .filter(table -> job.scope().of(table.newest()).naming().containsValue(Role.KEY))
        .isPresent();
  }

  private Optional<StoredTable> stored(Relation relation) {
    return relation instanceof LakeTable
        ? Optional.of(job.inventory().table(relation.identity()))
        : Optional.empty();
  }

  private Relation latest(String identity) {
    return Objects.requireNonNull(latest.get(identity));
  }

  private static String query(Relation relation) {
    return Objects.requireNonNullElse(relation.provenance().compiledSql(), "");
  }

  /** Those of its columns and their fields, present and past. */
  private static String names(Relation relation) {
    Collection<Schema> schemas =
        relation instanceof LakeTable table
            ? table.table().schemas().values()
            : List.of(relation.schema());
    return schemas.stream()
        .flatMap(schema -> TypeUtil.indexByName(schema.asStruct()).keySet().stream())
        .collect(Collectors.joining(" "));
  }

  /** One for each that has to stay as it is. */
  List<String> doubts() {
    List<String> doubts = new ArrayList<>();
    causes.forEach(
        (identity, cause) -> {
          Tie tie = thing(identity).tie();
          if (tie != Tie.PAST) {
            Relation relation = latest(identity);
            doubts.add(Doubts.about(relation, cause.words + " " + wayOn(relation, cause, tie)));
          }
        });
    return doubts;
  }

  private String wayOn(Relation relation, Cause cause, Tie tie) {
    if (tie == Tie.PINNED) {
      return "Drop the tags that keep it, answer the held runs, and forget again.";
    }
    if (!isOn(job.inventory().main().find(relation.name()), relation)) {
      return "Drop the branches that keep it, and forget again.";
    }
    String tagging =
        cause == Cause.COPIED || cause == Cause.STRANGER
            ? " If a column of it names the person, tagging that does too."
            : "";
    if (job.recipes().node(relation.name()).filter(Rebuilding::canStartOver).isEmpty()) {
      return cause == Cause.BELOW
          ? "A quarantine and stored failures go with their model. Drop any other, and forget again."
          : "Drop it, and forget again." + tagging;
    }
    return (cause == Cause.VALUE ? "Take it out of the model. " : "") + Rebuilding.WAY_ON + tagging;
  }

  private static boolean isOn(Optional<Relation> present, Relation relation) {
    return present.filter(each -> each.identity().equals(relation.identity())).isPresent();
  }

  /** Whether one has the people, and only past states show it. */
  boolean isGivenUp(String identity) {
    return causes.containsKey(identity) && thing(identity).tie() == Tie.PAST;
  }

  /** The commits that show one which has been dropped, by its name. */
  Map<RelationName, List<Commit>> givenUp() {
    Map<RelationName, List<Commit>> commits = new LinkedHashMap<>();
    for (String identity : causes.keySet()) {
      if (isGivenUp(identity)) {
        thing(identity).worlds.stream()
            .flatMap(world -> Stream.ofNullable(world.commit()))
            .forEach(
                commits.computeIfAbsent(latest(identity).name(), any -> new ArrayList<>())::add);
      }
    }
    return commits;
  }

  private Thing thing(String identity) {
    return Objects.requireNonNull(things.get(identity));
  }
}
