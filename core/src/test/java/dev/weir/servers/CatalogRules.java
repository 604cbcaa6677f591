package dev.weir.servers;

import dev.weir.lake.warehouse.Locations;
import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.commons.io.FileUtils;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.MetadataUpdate;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.UpdateRequirement;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.RESTException;
import org.apache.iceberg.relocated.com.google.common.collect.Maps;
import org.apache.iceberg.rest.HTTPRequest;
import org.apache.iceberg.rest.ImmutableHTTPRequest;
import org.apache.iceberg.rest.RESTCatalogAdapter;
import org.apache.iceberg.rest.RESTResponse;
import org.apache.iceberg.rest.RESTUtil;
import org.apache.iceberg.rest.requests.CommitTransactionRequest;
import org.apache.iceberg.rest.requests.CreateTableRequest;
import org.apache.iceberg.rest.requests.CreateViewRequest;
import org.apache.iceberg.rest.requests.UpdateTableRequest;
import org.apache.iceberg.rest.responses.ErrorResponse;
import org.apache.iceberg.rest.responses.LoadTableResponse;

/**
 * Iceberg's own server, made to refuse what the servers that people run refuse. It always has these
 * rules of Lakekeeper's: a table is created only under the UUID and at the location that it was
 * last staged with, its location never changes, and no snapshot is older than the table's last
 * change or replaces one with its id.
 */
public final class CatalogRules extends RESTCatalogAdapter {
  /** The rules in which servers differ. */
  public enum Rule {
    /** Lakekeeper makes no table in a folder that has files, and names its own folders by UUID. */
    EMPTY_FOLDERS,
    /** Polaris can be told to take no location from a client. It names a folder after its table. */
    OWN_FOLDERS,
    /** AWS Glue stages no table. */
    NO_STAGING,
    /** Nessie takes no tags, and no request to remove a snapshot. */
    NO_HISTORY
  }

  private static final long SKEW = Duration.ofMinutes(1).toMillis();

  private final Catalog catalog;
  private final String warehouse;
  private final Map<TableIdentifier, TableMetadata> staged = new ConcurrentHashMap<>();
  private volatile Set<Rule> rules = Set.of(Rule.EMPTY_FOLDERS);

  CatalogRules(Catalog catalog, String warehouse) {
    super(catalog);
    this.catalog = catalog;
    this.warehouse = warehouse;
  }

  void enforce(Set<Rule> others) {
    rules = others;
  }

  @Override
  protected <T extends RESTResponse> T execute(
      HTTPRequest request,
      Class<T> type,
      Consumer<ErrorResponse> errors,
      Consumer<Map<String, String>> headers) {
    HTTPRequest admitted;
    try {
      admitted = admit(request);
    } catch (IllegalArgumentException refused) {
      errors.accept(
          ErrorResponse.builder().responseCode(400).withMessage(refused.getMessage()).build());
      throw new RESTException(refused, "Refused");
    }
    T response = super.execute(admitted, type, errors, headers);
    if (request.body() instanceof CreateTableRequest creation && creation.stageCreate()) {
      staged.put(name(request, creation.name()), ((LoadTableResponse) response).tableMetadata());
    }
    return response instanceof LoadTableResponse loaded
            && "refs".equals(request.queryParameters().get("snapshots"))
        ? type.cast(abridged(loaded.tableMetadata()))
        : response;
  }

  /** As Polaris 1.4 does it, which loses the name of the file if any snapshot is left out. */
  private static LoadTableResponse abridged(TableMetadata table) {
    List<Long> kept = table.refs().values().stream().map(SnapshotRef::snapshotId).toList();
    return LoadTableResponse.builder()
        .withTableMetadata(table.removeSnapshotsIf(each -> !kept.contains(each.snapshotId())))
        .build();
  }

  private HTTPRequest admit(HTTPRequest request) {
    Object body = request.body();
    if (body instanceof CreateTableRequest creation) {
      CreateTableRequest placed = placed(name(request, creation.name()), creation);
      return ImmutableHTTPRequest.builder().from(request).body(placed).build();
    } else if (body instanceof CreateViewRequest view) {
      require(view.location() == null || !rules.contains(Rule.OWN_FOLDERS), "No locations");
    } else if (body instanceof CommitTransactionRequest transaction) {
      transaction.tableChanges().forEach(this::check);
    } else if (body instanceof UpdateTableRequest change && request.path().contains("/tables/")) {
      check(change);
    }
    return ImmutableHTTPRequest.builder()
        .from(request)
        .queryParameters(
            Maps.filterKeys(request.queryParameters(), key -> !key.equals("snapshots")))
        .build();
  }

  private CreateTableRequest placed(TableIdentifier name, CreateTableRequest request) {
    require(!request.stageCreate() || !rules.contains(Rule.NO_STAGING), "No staging");
    String location = request.location();
    if (location == null) {
      location =
          rules.contains(Rule.OWN_FOLDERS)
              ? "%s/%s/%s".formatted(warehouse, name.namespace(), name.name())
              : warehouse + "/" + UUID.randomUUID();
    } else {
      require(!rules.contains(Rule.OWN_FOLDERS), "No locations");
      require(!rules.contains(Rule.EMPTY_FOLDERS) || !hasFiles(location), "Files at the location");
    }
    CreateTableRequest.Builder placed =
        CreateTableRequest.builder()
            .withName(request.name())
            .withLocation(location)
            .withSchema(request.schema())
            .withPartitionSpec(request.spec())
            .setProperties(request.properties());
    return (request.stageCreate() ? placed.stageCreate() : placed).build();
  }

  private void check(UpdateTableRequest change) {
    TableIdentifier name = change.identifier();
    boolean creates =
        change.requirements().stream()
            .anyMatch(UpdateRequirement.AssertTableDoesNotExist.class::isInstance);
    if (creates) {
      TableMetadata table = staged.get(name);
      require(table != null, "No such staged table");
      check(Objects.requireNonNull(table), change.updates());
      staged.remove(name);
    } else if (catalog.tableExists(name)) {
      TableMetadata table = ((BaseTable) catalog.loadTable(name)).operations().current();
      try {
        change.requirements().forEach(requirement -> requirement.validate(table));
      } catch (CommitFailedException conflict) {
        // The server itself answers that with 409.
        return;
      }
      check(table, change.updates());
    }
  }

  private void check(TableMetadata table, List<MetadataUpdate> updates) {
    boolean keepsHistory = !rules.contains(Rule.NO_HISTORY);
    for (MetadataUpdate update : updates) {
      if (update instanceof MetadataUpdate.AssignUUID assigned) {
        require(assigned.uuid().equals(table.uuid()), "Cannot assign a UUID");
      } else if (update instanceof MetadataUpdate.SetLocation moved) {
        require(moved.location().equals(table.location()), "Cannot change the location");
      } else if (update instanceof MetadataUpdate.AddSnapshot added) {
        require(table.snapshot(added.snapshot().snapshotId()) == null, "The id is taken");
        require(added.snapshot().timestampMillis() > table.lastUpdatedMillis() - SKEW, "Too old");
      } else if (update instanceof MetadataUpdate.SetSnapshotRef ref) {
        require(keepsHistory || ref.name().equals(SnapshotRef.MAIN_BRANCH), "No tags");
      } else if (update instanceof MetadataUpdate.RemoveSnapshots) {
        require(keepsHistory, "No snapshot management");
      }
    }
  }

  private static boolean hasFiles(String location) {
    File folder = new File(location);
    return Locations.isLocal(location)
        && folder.isDirectory()
        && !FileUtils.listFiles(folder, null, true).isEmpty();
  }

  private static TableIdentifier name(HTTPRequest creation, String table) {
    String namespace = creation.path().replaceFirst(".*/namespaces/(.*)/tables", "$1");
    return TableIdentifier.of(RESTUtil.decodeString(namespace), table);
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
