package dev.weir.lake.rest;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.lake.iceberg.IcebergChange;
import dev.weir.lake.iceberg.Identity;
import dev.weir.lake.iceberg.Kind;
import dev.weir.lake.iceberg.TableShapes;
import dev.weir.lake.iceberg.TableState;
import dev.weir.lake.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.rest.requests.CreateTableRequest;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.view.ViewMetadata;

/**
 * Makes new relations in a catalog. The lake proposes a folder, and the catalog has the last word
 * on that and on the UUID. Thread-safe.
 */
record Creation(RestCatalog catalog, Warehouse warehouse) {
  /**
   * Stages a table before any of its files is written. Other engines see nothing of it.
   *
   * @return the table with the catalog's UUID, location and field ids, or as it is if the catalog
   *     declines: because the name is taken for now, say, or because it stages nothing
   */
  TableMetadata stage(Name name, TableMetadata draft) {
    Optional<RestCatalog.Found> staged;
    try {
      catalog.ensureNamespace(name.namespace());
      staged = Optional.of(firstOf(requests(name, draft, Map.of(), true)));
    } catch (Refusal refusal) {
      // Publishing does without staging, and tells whatever is still wrong by then.
      if (refusal.status() == Refusal.UNAUTHORIZED || refusal.status() == Refusal.NO_ANSWER) {
        throw refusal;
      }
      staged = Optional.empty();
    }
    return staged
        .filter(RestCatalog.Found::isUntouched)
        .map(
            found ->
                TableShapes.placed(
                    numbered(draft, found), found.head().uuid(), reached(name, found)))
        .orElse(draft);
  }

  /**
   * Makes a table without rows by committing its staged creation. Where the catalog has none for
   * it, as when a dropped table returns, it is created outright, under a UUID of the catalog's.
   */
  RestCatalog.Found create(Name name, TableMetadata table, IcebergChange creation) {
    Map<String, String> identity = Map.of(Identity.PROPERTY, table.uuid());
    List<Supplier<RestCatalog.Found>> ways = new ArrayList<>();
    ways.add(() -> commit(name, table, creation));
    ways.addAll(requests(name, table, identity, false));
    RestCatalog.Found made = firstOf(ways);
    if (!made.head().uuid().equals(table.uuid())) {
      // Some servers answer with the table that has the name, in the place of a 409.
      throw new Refusal(
          Problem.of(
              ErrorCode.LAKE_CONFLICT, "The catalog %s has another table as %s.", catalog, name),
          Refusal.CONFLICT);
    }
    reached(name, made);
    return made;
  }

  /** SeaweedFS takes a creation that it has not staged, and gives the table columns of its own. */
  private RestCatalog.Found commit(Name name, TableMetadata table, IcebergChange creation) {
    RestCatalog.Found made = catalog.commitCreation(name, creation);
    if (!TableUpdates.isNumberedAlike(made.table(), table)) {
      catalog.drop(name, Kind.TABLE);
      throw new Refusal(
          Problem.of(ErrorCode.CATALOG_ERROR, "The catalog gave %s other columns.", name),
          Refusal.BAD_REQUEST);
    }
    return made;
  }

  void createView(Name name, ViewMetadata view) {
    firstOf(
        List.of(
            () -> catalog.createView(name, view, view.location()),
            () -> catalog.createView(name, view, null)));
  }

  /** Servers number nested fields in different orders, and files must carry the server's ids. */
  private static TableMetadata numbered(TableMetadata draft, RestCatalog.Found staged) {
    TableMetadata theirs = staged.table();
    boolean hasSameColumns =
        TypeUtil.assignIncreasingFreshIds(theirs.schema()).sameSchema(draft.schema());
    return hasSameColumns ? theirs : draft;
  }

  /** A server numbers the columns itself, so it is given the table's first schema and spec. */
  private List<Supplier<RestCatalog.Found>> requests(
      Name name, TableMetadata table, Map<String, String> more, boolean staged) {
    Schema schema =
        table.schemas().stream().min(Comparator.comparing(Schema::schemaId)).orElseThrow();
    PartitionSpec spec =
        table.specs().stream().min(Comparator.comparing(PartitionSpec::specId)).orElseThrow();
    Map<String, String> properties = new HashMap<>(TableUpdates.SERVED_PROPERTIES);
    properties.put(TableProperties.FORMAT_VERSION, Integer.toString(TableState.FORMAT_VERSION));
    properties.putAll(more);
    Supplier<CreateTableRequest.Builder> request =
        () -> {
          CreateTableRequest.Builder builder =
              CreateTableRequest.builder()
                  .withName(name.name())
                  .withSchema(schema)
                  .withPartitionSpec(spec)
                  .setProperties(properties);
          return staged ? builder.stageCreate() : builder;
        };
    return List.of(
        () -> catalog.create(name, request.get().withLocation(table.location()).build()),
        () -> catalog.create(name, request.get().build()));
  }

  /** Servers decline a location with any of 400, 403 and 409, so every clear no leads on. */
  private static <T> T firstOf(List<Supplier<T>> ways) {
    List<String> reasons = new ArrayList<>();
    for (int index = 0; ; index++) {
      try {
        return ways.get(index).get();
      } catch (Refusal refusal) {
        if (!refusal.isDefinite() || refusal.status() == Refusal.UNAUTHORIZED) {
          throw refusal;
        }
        String reason = refusal.problem().message();
        if (index == ways.size() - 1) {
          List<String> others =
              reasons.stream().distinct().filter(each -> !each.equals(reason)).toList();
          throw new Refusal(refusal.problem().withDetails(others), refusal.status());
        }
        reasons.add(reason);
      }
    }
  }

  static Problem outside(RestCatalog catalog, String tables, String location, Warehouse warehouse) {
    return Problem.of(
            ErrorCode.INVALID_CONFIG,
            "The catalog %s puts %s at %s, which is outside the warehouse %s.",
            catalog,
            tables,
            location,
            warehouse)
        .withHint(
            "Set lake.warehouse in weir.yml to the folder in which the catalog keeps its tables.");
  }

  /** Sweeps and backups go by the warehouse, so no table of the lake's may lie outside it. */
  private String reached(Name name, RestCatalog.Found table) {
    String location = table.location();
    if (!warehouse.holds(location)) {
      throw new Refusal(
          outside(catalog, name.toString(), location, warehouse), Refusal.BAD_REQUEST);
    }
    return location.replaceFirst("/+$", "");
  }
}
