package dev.weir.ops.diff;

import dev.weir.base.ErrorCode;
import dev.weir.base.LoadMarks;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.WeirException;
import dev.weir.lake.Lake;
import dev.weir.lake.LakeTable;
import dev.weir.lake.LakeView;
import dev.weir.lake.Provenance;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import dev.weir.project.Project;
import dev.weir.project.manifest.Manifest;
import dev.weir.run.Workspace;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compares two states of the lake. It changes nothing. */
public final class Diff {
  private final Workspace workspace;
  private final Request request;
  private final Span span;
  private final Sides sides;
  private final Keys keys;

  /**
   * What to compare.
   *
   * @param states none, one or two runs, tags, branches or times
   * @param relations only these; with none, all
   * @param key in place of the key that the lake or the project gives; it may be empty
   */
  public record Request(
      List<String> states, List<String> relations, List<String> key, int examples) {}

  private Diff(Workspace workspace, Request request, Span span, Sides sides, Keys keys) {
    this.workspace = workspace;
    this.request = request;
    this.span = span;
    this.sides = sides;
    this.keys = keys;
  }

  public static Difference of(Workspace workspace, Request request) {
    return of(
        workspace, request, () -> Project.parse(workspace.settings(), event -> {}).manifest());
  }

  /**
   * @param manifest asked for only if a key is needed that the lake does not have
   */
  public static Difference of(Workspace workspace, Request request, Supplier<Manifest> manifest) {
    try (Lake lake = Lake.openForReading(workspace.settings().lake())) {
      Span span = Span.of(lake, request.states());
      Collection<RelationName> names = names(span, request.relations());
      try (Sides sides = new Sides(workspace, span)) {
        Diff diff = new Diff(workspace, request, span, sides, new Keys(workspace, manifest));
        diff.requireKeyInAny(names);
        List<Difference.Entry> entries =
            names.stream().flatMap(name -> diff.compare(name).stream()).toList();
        return new Difference(span.fromLabel(), span.toLabel(), entries);
      }
    }
  }

  /** The relations that differ, with the counts that the lake has noted. No row is read. */
  public static Difference outline(Lake lake, List<String> states) {
    Span span = Span.of(lake, states);
    List<Difference.Entry> entries = new ArrayList<>();
    for (RelationName name : names(span, List.of())) {
      Optional<Relation> before = span.from().find(name);
      Optional<Relation> after = span.to().find(name);
      Difference.Fate fate = after.isEmpty() ? Difference.Fate.DROPPED : Difference.Fate.CHANGED;
      entries.add(
          new Difference.Entry(
              name.toString(),
              kind(after.or(() -> before).orElseThrow()),
              before.isEmpty() ? Difference.Fate.CREATED : fate,
              notedRows(before),
              notedRows(after),
              List.of(),
              null,
              List.of()));
    }
    return new Difference(span.fromLabel(), span.toLabel(), entries);
  }

  private static @Nullable Long notedRows(Optional<Relation> relation) {
    return relation.orElse(null) instanceof LakeTable table && table.rowCount().isPresent()
        ? table.rowCount().getAsLong()
        : null;
  }

  /** The two states of the lake that a request's names stand for, the earlier first. */
  public static List<Relations> sides(Lake lake, List<String> states) {
    Span span = Span.of(lake, states);
    return List.of(span.from(), span.to());
  }

  /** A view that is named is read even if its query is the same, since its tables may not be. */
  private static Collection<RelationName> names(Span span, List<String> wanted) {
    SortedSet<RelationName> all = new TreeSet<>(span.to().names());
    all.addAll(span.from().names());
    SortedSet<RelationName> names = new TreeSet<>(wanted.isEmpty() ? all : Set.of());
    for (String written : wanted) {
      List<RelationName> matches =
          all.stream()
              .filter(
                  name ->
                      name.name().equalsIgnoreCase(written)
                          || name.toString().equalsIgnoreCase(written))
              .toList();
      if (matches.isEmpty()) {
        throw Problem.of(ErrorCode.NODE_NOT_FOUND, "Neither state has a table or view %s.", written)
            .suggesting(
                written,
                all.stream()
                    .map(name -> written.contains(".") ? name.toString() : name.name())
                    .toList())
            .toException();
      }
      names.addAll(matches);
    }
    names.removeIf(
        name ->
            span.from()
                    .find(name)
                    .map(Relation::dataVersion)
                    .equals(span.to().find(name).map(Relation::dataVersion))
                && (wanted.isEmpty() || span.to().findTable(name).isPresent()));
    return names;
  }

  private void requireKeyInAny(Collection<RelationName> names) {
    if (request.key().isEmpty()) {
      return;
    }
    List<ColumnPairs> compared = new ArrayList<>();
    for (RelationName name : names) {
      span.from()
          .find(name)
          .ifPresent(
              before ->
                  span.to().find(name).ifPresent(after -> compared.add(pairs(before, after))));
    }
    if (!compared.isEmpty()
        && compared.stream().allMatch(columns -> columns.placesOf(request.key()).isEmpty())) {
      throw Problem.of(
              ErrorCode.INVALID_ARGUMENT,
              "No table that differs has the key %s in both states.",
              String.join(", ", request.key()))
          .withHint("`weir schema TABLE` lists a table's columns.")
          .toException();
    }
  }

  private Optional<Difference.Entry> compare(RelationName name) {
    Relation before = span.from().find(name).orElse(null);
    Relation after = span.to().find(name).orElse(null);
    if (before != null && after != null) {
      return compare(before, after);
    }
    Relation only = before == null ? Objects.requireNonNull(after) : before;
    Long rows = only instanceof LakeTable ? Long.valueOf(sides.countAfter(only)) : null;
    return Optional.of(
        new Difference.Entry(
            only.name().toString(),
            kind(only),
            before == null ? Difference.Fate.CREATED : Difference.Fate.DROPPED,
            before == null ? null : rows,
            before == null ? rows : null,
            List.of(),
            null,
            List.of()));
  }

  private Optional<Difference.Entry> compare(Relation before, Relation after) {
    ColumnPairs columns = pairs(before, after);
    List<String> schema = new ArrayList<>(columns.changes());
    if (!kind(before).equals(kind(after))) {
      schema.add(0, "was a " + kind(before));
    } else if (before instanceof LakeView old && !old.sql().equals(((LakeView) after).sql())) {
      schema.add(0, "has another query");
    }
    List<String> notes = new ArrayList<>();
    Long rowsBefore = null;
    Long rowsAfter = null;
    Difference.ChangedRows rows = null;
    try {
      rowsBefore = sides.countBefore(before);
      rowsAfter = sides.countAfter(after);
      if (columns.shared().isEmpty()) {
        notes.add("No column is in both states, so rows were not compared.");
      } else {
        rows = compareRows(before, after, columns, notes);
      }
    } catch (WeirException failure) {
      workspace.cancellation().check();
      notes.add("Its rows could not be compared: " + failure.problem().message());
    }
    if (schema.isEmpty() && rows != null && rows.total() == 0) {
      return Optional.empty();
    }
    return Optional.of(
        new Difference.Entry(
            after.name().toString(),
            kind(after),
            Difference.Fate.CHANGED,
            rowsBefore,
            rowsAfter,
            schema,
            rows,
            notes));
  }

  private Difference.ChangedRows compareRows(
      Relation before, Relation after, ColumnPairs columns, List<String> notes) {
    Sides.Queries queries = sides.of(before, after, columns);
    RowComparison rows =
        new RowComparison(
            sides.session(),
            queries.before(),
            queries.after(),
            columns.names(),
            request.examples());
    List<Integer> key = columns.placesOf(request.key());
    if (key.isEmpty()) {
      key =
          keys.of(after.name(), span.to())
              .map(columns::placesOf)
              .filter(places -> !places.isEmpty())
              .findFirst()
              .orElse(List.of());
    }
    Optional<Difference.ChangedRows> keyed = key.isEmpty() ? Optional.empty() : rows.byKey(key);
    if (!key.isEmpty() && keyed.isEmpty()) {
      String names = key.stream().map(columns.names()::get).collect(Collectors.joining(", "));
      notes.add("Several rows have the same " + names + ", so whole rows were compared.");
    }
    return keyed.orElseGet(rows::whole);
  }

  /** When and from which file a load read a row is no part of the row. */
  private ColumnPairs pairs(Relation before, Relation after) {
    ColumnPairs columns = ColumnPairs.of(before, after, sides.session().storage());
    Provenance made = after.provenance();
    boolean isLoaded = made.loadState() != null && made.compiledSql() == null;
    return isLoaded ? columns.without(LoadMarks.COLUMNS) : columns;
  }

  private static String kind(Relation relation) {
    return relation instanceof LakeTable ? "table" : "view";
  }
}
