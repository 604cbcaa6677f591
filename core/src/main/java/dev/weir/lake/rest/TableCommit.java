package dev.weir.lake.rest;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.lake.iceberg.IcebergChange;
import dev.weir.lake.iceberg.Kind;
import dev.weir.lake.locks.Pause;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.exceptions.ValidationException;
import org.jspecify.annotations.Nullable;

/**
 * Gets the changes of a plan's tables into the catalog, and finds out which have landed. Only the
 * tables' stamps tell that: after an error a commit may have landed, in part on some servers.
 *
 * <p>A request in doubt may land at any later time, so it is never given up for being absent. It is
 * sent again, and its requirements let only one of the two through.
 */
final class TableCommit {
  private static final int ATTEMPTS = 4;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(200);

  private final RestCatalog catalog;
  private final MetadataFiles files;
  private final Plan plan;
  private final List<Plan.TableStep> all;
  private final List<Plan.TableStep> open;
  private final List<Plan.TableStep> refused = new ArrayList<>();
  private final Map<Name, Head> landed = new HashMap<>();
  private final Map<Name, IcebergChange> fillings = new ConcurrentHashMap<>();
  private @Nullable Refusal cause;
  private boolean inDoubt;
  private boolean prepared;

  /**
   * @param refused the tables that have not changed, and never will by this plan
   * @param cause why not
   * @param landed the others as they were then seen, by the names that they are to have
   */
  record Result(List<Plan.TableStep> refused, @Nullable Refusal cause, Map<Name, Head> landed) {
    boolean anyLanded() {
      return !landed.isEmpty();
    }
  }

  TableCommit(RestCatalog catalog, MetadataFiles files, Plan plan) {
    this.catalog = catalog;
    this.files = files;
    this.plan = plan;
    this.all = plan.tables().stream().filter(Plan.TableStep::changes).toList();
    this.open = new ArrayList<>(all);
  }

  /** Goes on where another process may have stopped. */
  Result resume() {
    inDoubt = true;
    strikeLanded(all);
    return run();
  }

  /** Throws if the fate of a table stays unknown. */
  Result run() {
    int failures = 0;
    while (!open.isEmpty()) {
      List<Plan.TableStep> batch =
          List.copyOf(catalog.isAtomic() && !anyLanded() ? open : open.subList(0, 1));
      Optional<Refusal> failure = send(batch);
      if (strikeLanded(batch)) {
        continue;
      }
      Refusal refusal = failure.orElseGet(() -> ignored(batch));
      failures++;
      if (isFinal(refusal, failures)) {
        cause = refusal;
        List<Plan.TableStep> lost = anyLanded() ? batch : all;
        refused.addAll(lost);
        open.removeAll(lost);
      } else if (failures >= ATTEMPTS) {
        throw refusal;
      } else {
        inDoubt = true;
        Pause.of(FIRST_PAUSE.multipliedBy(1L << (failures - 1)));
      }
    }
    catalog.each(refused.stream().filter(Plan.TableStep::creates).toList(), this::dropIfUntouched);
    return new Result(List.copyOf(refused), cause, Map.copyOf(landed));
  }

  private boolean anyLanded() {
    return !landed.isEmpty();
  }

  /** In doubt, a conflict may be with the earlier request, which then needs time to show. */
  private boolean isFinal(Refusal refusal, int failures) {
    if (refusal.isOfAccess()) {
      return !inDoubt && !anyLanded();
    }
    return refusal.isDefinite() && (!inDoubt || failures >= ATTEMPTS);
  }

  private Optional<Refusal> send(List<Plan.TableStep> batch) {
    try {
      if (!prepared) {
        prepare();
        prepared = true;
      }
      SortedMap<Name, IcebergChange> changes = new TreeMap<>();
      batch.forEach(step -> changes.put(step.at(), changeOf(step)));
      catalog.commit(changes);
      return Optional.empty();
    } catch (Refusal refusal) {
      return Optional.of(refusal);
    }
  }

  private IcebergChange changeOf(Plan.TableStep step) {
    return Optional.ofNullable(fillings.get(step.at()))
        .orElseGet(() -> IcebergChange.fromJson(step.change()));
  }

  /** Most servers take no new table in a commit of several, so it is made first, without rows. */
  private void prepare() {
    List<Plan.TableStep> fresh = open.stream().filter(Plan.TableStep::creates).toList();
    fresh.stream().map(step -> step.at().namespace()).distinct().forEach(catalog::ensureNamespace);
    catalog.each(fresh, this::create);
  }

  /**
   * The server decides the new table's UUID and time, so only now is the change known that fills
   * it. If another engine has written to it meanwhile, the planned change meets the conflict.
   */
  private boolean create(Plan.TableStep step) {
    Optional<RestCatalog.Found> made = inDoubt ? find(step) : Optional.empty();
    TableMetadata wanted = files.table(step.file());
    if (made.isEmpty() && !anyLanded()) {
      made =
          Optional.of(
              new Creation(catalog, files.warehouse())
                  .create(step.at(), wanted, IcebergChange.fromJson(step.creation())));
    }
    made.filter(RestCatalog.Found::isUntouched)
        .ifPresent(empty -> fillings.put(step.at(), filling(step, empty.table(), wanted)));
    return made.isPresent();
  }

  private IcebergChange filling(Plan.TableStep step, TableMetadata empty, TableMetadata wanted) {
    TableUpdates.Terms terms =
        new TableUpdates.Terms(files.warehouse(), catalog.history(), plan.stamp());
    try {
      return TableUpdates.between(empty, wanted, key -> false, terms).change();
    } catch (ValidationException | IllegalArgumentException failure) {
      throw new Refusal(Planning.unfit(step.to(), failure), Refusal.BAD_REQUEST);
    }
  }

  /** An empty table that the catalog will not drop must not keep the commit pending for ever. */
  private boolean dropIfUntouched(Plan.TableStep step) {
    boolean untouched = find(step).filter(RestCatalog.Found::isUntouched).isPresent();
    try {
      if (untouched) {
        catalog.drop(step.at(), Kind.TABLE);
      }
      return untouched;
    } catch (Refusal refusal) {
      if (!refusal.isDefinite()) {
        throw refusal;
      }
      return false;
    }
  }

  private Optional<RestCatalog.Found> find(Plan.TableStep step) {
    return catalog
        .find(step.at(), Kind.TABLE)
        .filter(table -> table.head().uuid().equals(step.uuid()));
  }

  private boolean strikeLanded(List<Plan.TableStep> steps) {
    catalog
        .each(steps, step -> stamped(step).map(head -> Map.of(step.to(), head)).orElse(Map.of()))
        .forEach(landed::putAll);
    return open.removeIf(step -> landed.containsKey(step.to()));
  }

  /** An earlier try may have gone on to the renames. */
  private Optional<Head> stamped(Plan.TableStep step) {
    Stream<Name> places =
        step.at().equals(step.to())
            ? Stream.of(step.at())
            : Stream.of(step.at(), step.to(), step.to().waitingPlace(step.uuid())).distinct();
    return places
        .flatMap(name -> head(step, name).stream())
        .filter(head -> plan.stamp().equals(head.stamp()))
        .findFirst();
  }

  private Optional<Head> head(Plan.TableStep step, Name name) {
    return catalog.head(name, Kind.TABLE).filter(head -> head.uuid().equals(step.uuid()));
  }

  /** Iceberg's own server answers so when another commit comes between its check and its write. */
  private Refusal ignored(List<Plan.TableStep> batch) {
    return new Refusal(
        Problem.of(
            ErrorCode.CATALOG_ERROR,
            "The catalog %s accepted a commit to %s, and does not show it.",
            catalog,
            batch.get(0).at()),
        Refusal.NO_ANSWER);
  }
}
