package dev.weir.lake.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.lake.database.CatalogEntry;
import dev.weir.lake.iceberg.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.exceptions.ValidationException;
import org.jspecify.annotations.Nullable;

/** Works out the plan from the entries that the lake is to have and those that were served. */
final class Planning {
  private final RestCatalog catalog;
  private final MetadataFiles files;
  private final SortedMap<Name, Served> rows;
  private final SortedMap<Name, Served> leaving;
  private final SortedMap<Name, CatalogEntry> arriving = new TreeMap<>();
  private final Map<Name, RestCatalog.Found> found = new ConcurrentHashMap<>();
  private final String stamp = UUID.randomUUID().toString();
  private final TableUpdates.Terms terms;

  Planning(
      RestCatalog catalog,
      MetadataFiles files,
      SortedMap<Name, Served> rows,
      List<CatalogEntry> wanted) {
    this.catalog = catalog;
    this.files = files;
    this.terms = new TableUpdates.Terms(files.warehouse(), catalog.history(), stamp);
    this.rows = rows;
    this.leaving = new TreeMap<>(rows);
    for (CatalogEntry entry : wanted) {
      Served row = rows.get(Name.of(entry));
      if (row != null
          && row.entry().equals(entry)
          && (row.served() != null || !catalog.takesViews())) {
        leaving.remove(row.name());
      } else {
        arriving.put(Name.of(entry), entry);
      }
    }
  }

  boolean isNeeded() {
    return !leaving.isEmpty() || !arriving.isEmpty();
  }

  /** Loads every relation concerned, and names those that another engine has moved. */
  Set<Name> survey() {
    SortedMap<Name, Kind> kinds = new TreeMap<>();
    arriving.forEach((name, entry) -> kinds.put(name, entry.kind()));
    leaving.forEach((name, row) -> kinds.put(name, row.kind()));
    catalog
        .each(
            kinds.entrySet(),
            each -> Map.entry(each.getKey(), catalog.find(each.getKey(), each.getValue())))
        .forEach(each -> each.getValue().ifPresent(relation -> found.put(each.getKey(), relation)));
    new TreeMap<>(found).forEach((name, relation) -> requireReached(name, relation.head()));
    Set<Name> moved = new TreeSet<>(kinds.keySet());
    moved.removeIf(
        name ->
            Served.agrees(
                rows.get(name), Optional.ofNullable(found.get(name)).map(RestCatalog.Found::head)));
    return moved;
  }

  /** Call it after a survey that found nothing moved. A table is known by its UUID. */
  Plan plan() {
    List<CatalogEntry> entries =
        arriving.values().stream().filter(entry -> entry.kind() == Kind.TABLE).toList();
    SortedMap<Name, TableMetadata> tables = new TreeMap<>();
    catalog
        .each(entries, entry -> Map.entry(Name.of(entry), files.table(entry.file())))
        .forEach(each -> tables.put(each.getKey(), each.getValue()));
    SortedMap<Name, Served> unclaimed = new TreeMap<>(leaving);
    unclaimed.values().removeIf(row -> row.served() == null);
    Map<Name, Served> sources = new HashMap<>();
    tables.forEach(
        (name, table) -> {
          if (isSame(unclaimed.get(name), table)) {
            sources.put(name, unclaimed.remove(name));
          }
        });
    List<Plan.TableStep> steps = new ArrayList<>();
    tables.forEach(
        (name, table) -> {
          Optional<Served> source =
              Optional.ofNullable(sources.get(name))
                  .or(
                      () ->
                          unclaimed.values().stream()
                              .filter(row -> isSame(row, table))
                              .findFirst());
          source.ifPresent(row -> unclaimed.remove(row.name()));
          steps.add(step(name, table, source));
        });
    steps.forEach(this::requireRenames);
    List<Plan.ViewStep> views =
        arriving.values().stream()
            .filter(entry -> entry.kind() == Kind.VIEW)
            .map(entry -> new Plan.ViewStep(Name.of(entry), entry.file()))
            .toList();
    Set<Name> viewNames = views.stream().map(Plan.ViewStep::name).collect(Collectors.toSet());
    unclaimed.values().forEach(this::requireOwn);
    List<Plan.Drop> drops =
        unclaimed.values().stream()
            .filter(row -> row.kind() == Kind.TABLE || !viewNames.contains(row.name()))
            .map(row -> new Plan.Drop(row.name(), row.kind(), row.uuid()))
            .toList();
    return new Plan(stamp, steps, drops, views, List.copyOf(leaving.keySet()));
  }

  private void requireReached(Name name, Head head) {
    if (!rows.containsKey(name) && !files.warehouse().reaches(head.file())) {
      throw Problem.of(
              ErrorCode.DUPLICATE_NAME,
              "The catalog already has %s, on other storage: %s",
              name,
              head.file())
          .withHint("Give the node another name or schema. Nothing has been published.")
          .toException();
    }
  }

  private void requireRenames(Plan.TableStep step) {
    if (!step.at().equals(step.to()) && !catalog.renames()) {
      throw Problem.of(
              ErrorCode.NOT_SUPPORTED,
              "The catalog %s cannot rename tables, which it takes to publish %s.",
              catalog,
              step.to())
          .withHint(
              "Build the table under its final name, and drop what has that name in a run before."
                  + " Nothing has been published.")
          .toException();
    }
  }

  private static boolean isSame(@Nullable Served row, TableMetadata table) {
    return row != null && row.kind() == Kind.TABLE && row.uuid().equals(table.uuid());
  }

  private Plan.TableStep step(Name name, TableMetadata wanted, Optional<Served> source) {
    String file = Objects.requireNonNull(arriving.get(name)).file();
    try {
      return source.isPresent()
          ? changing(source.get(), name, wanted, file)
          : creating(name, wanted, file);
    } catch (ValidationException | IllegalArgumentException failure) {
      throw unfit(name, failure).toException(failure);
    }
  }

  static Problem unfit(Name name, RuntimeException cause) {
    return Problem.of(
            ErrorCode.NOT_SUPPORTED,
            "A REST catalog cannot be given this state of %s: %s.",
            name,
            cause.getMessage())
        .withHint("Build the table under another name. Nothing has been published.");
  }

  private Plan.TableStep creating(Name name, TableMetadata wanted, String file) {
    TableUpdates.Outcome empty = TableUpdates.creating(wanted);
    TableUpdates.Outcome full = TableUpdates.between(empty.table(), wanted, key -> false, terms);
    return new Plan.TableStep(
        found.containsKey(name) ? name.waitingPlace(wanted.uuid()) : name,
        name,
        wanted.uuid(),
        file,
        empty.change().toJson(),
        full.change().toJson(),
        null,
        Head.shapeOf(full.table()),
        stamp);
  }

  private Plan.TableStep changing(Served row, Name name, TableMetadata wanted, String file) {
    RestCatalog.Found now = Objects.requireNonNull(found.get(row.name()));
    JsonNode none = NullNode.getInstance();
    if (row.file().equals(file)) {
      return new Plan.TableStep(
          row.name(), name, row.uuid(), file, none, none, null, now.head().shape(), row.stamp());
    }
    requireOwn(row);
    TableUpdates.Outcome next =
        TableUpdates.between(now.table(), wanted, key -> files.hadProperty(row.file(), key), terms);
    TableUpdates.Outcome last =
        next.isComplete() ? next : TableUpdates.between(next.table(), wanted, key -> false, terms);
    return new Plan.TableStep(
        row.name(),
        name,
        row.uuid(),
        file,
        none,
        next.change().toJson(),
        next.isComplete() ? null : Head.shapeOf(next.table()),
        Head.shapeOf(last.table()),
        stamp);
  }

  /** Another state knows which files that table has loaded. This one would load them again. */
  private void requireOwn(Served row) {
    Head head = Objects.requireNonNull(found.get(row.name())).head();
    if (head.stamp() != null && !head.stamp().equals(row.stamp())) {
      throw Problem.of(
              ErrorCode.LAKE_CONFLICT,
              "%s was last published by a Weir whose state this lake does not have.",
              row.name())
          .withHint(
              "Every machine that writes a table must have the same lake.state: name one PostgreSQL"
                  + " database. If the state is lost, `weir restore` a backup, or drop the table and"
                  + " load it again.")
          .toException();
    }
  }
}
