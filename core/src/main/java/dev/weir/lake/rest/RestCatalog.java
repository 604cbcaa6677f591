package dev.weir.lake.rest;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.ErrorCode;
import dev.weir.base.Phrases;
import dev.weir.base.Problem;
import dev.weir.lake.iceberg.IcebergChange;
import dev.weir.lake.iceberg.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.rest.Endpoint;
import org.apache.iceberg.rest.RESTRequest;
import org.apache.iceberg.rest.RESTResponse;
import org.apache.iceberg.rest.ResourcePaths;
import org.apache.iceberg.rest.requests.CommitTransactionRequest;
import org.apache.iceberg.rest.requests.CreateNamespaceRequest;
import org.apache.iceberg.rest.requests.CreateTableRequest;
import org.apache.iceberg.rest.requests.ImmutableCreateViewRequest;
import org.apache.iceberg.rest.requests.RenameTableRequest;
import org.apache.iceberg.rest.requests.UpdateTableRequest;
import org.apache.iceberg.rest.responses.GetNamespaceResponse;
import org.apache.iceberg.view.ViewMetadata;
import org.jspecify.annotations.Nullable;

/** The operations of a REST catalog that a lake uses. Thread-safe. */
final class RestCatalog implements AutoCloseable {
  private static final int REQUESTS_AT_ONCE = 8;

  /** Polaris suggests a setting that would also let every table's files be purged. */
  private static final String POLARIS_VIEWS =
      "It is enough to set the catalog's property polaris.config.purge-view-metadata-on-drop to false.";

  private final RestClient client;
  private final ResourcePaths paths;
  private final RestOptions options;
  private final Set<String> namespaces = new HashSet<>();

  /** Whether to ask for a table without its past. Polaris 1.4 then leaves out its file's name. */
  private volatile boolean abridges = true;

  /** A relation's metadata as JSON, so that one of a format unknown here spoils nothing. */
  record Loaded(
      @JsonProperty("metadata-location") @Nullable String file,
      @JsonProperty("metadata") JsonNode metadata)
      implements RESTResponse {
    @Override
    public void validate() {}
  }

  /** A relation, and all of its metadata. */
  record Found(Head head, JsonNode metadata) {
    TableMetadata table() {
      return TableMetadataParser.fromJson(head.file(), metadata);
    }

    /** Its stamp would show any commit of Weir's, and a snapshot any rows of another engine's. */
    boolean isUntouched() {
      return head.stamp() == null && metadata.path("snapshots").isEmpty();
    }

    String location() {
      return metadata.path("location").asText();
    }
  }

  /** How much of a table's past a catalog holds. */
  enum History {
    /** Earlier snapshots and tags, as Iceberg's specification has it. */
    SNAPSHOTS,
    /** Nessie has a history and tags of its own, and shows a table's current snapshot alone. */
    NONE
  }

  RestCatalog(String url, RestOptions options) {
    this.client = new RestClient(url, options);
    this.paths = client.paths();
    this.options = options;
  }

  boolean hasViews() {
    return client.offers(Endpoint.V1_LOAD_VIEW);
  }

  boolean takesViews() {
    return !options.waived().contains(RestOptions.Feature.VIEWS)
        && Stream.of(
                Endpoint.V1_LOAD_VIEW,
                Endpoint.V1_CREATE_VIEW,
                Endpoint.V1_UPDATE_VIEW,
                Endpoint.V1_DELETE_VIEW)
            .allMatch(client::offers);
  }

  boolean isAtomic() {
    return !options.waived().contains(RestOptions.Feature.ATOMIC);
  }

  boolean renames() {
    return !options.waived().contains(RestOptions.Feature.RENAMES)
        && client.offers(Endpoint.V1_RENAME_TABLE);
  }

  History history() {
    return client.says("nessie.is-nessie-catalog") ? History.NONE : History.SNAPSHOTS;
  }

  /** The folder of its tables, which Polaris and Nessie tell. */
  Optional<String> base() {
    return client
        .serversDefault(history() == History.NONE ? "warehouse" : "default-base-location")
        .filter(location -> location.contains(":/"));
  }

  /** Refuses a catalog that says that it cannot do what publishing takes. */
  void requireWritable() {
    List<String> missing =
        Stream.of(Endpoint.V1_CREATE_TABLE, Endpoint.V1_UPDATE_TABLE, Endpoint.V1_DELETE_TABLE)
            .filter(endpoint -> !client.offers(endpoint))
            .map(Endpoint::toString)
            .toList();
    if (!missing.isEmpty()) {
      throw Problem.of(
              ErrorCode.NOT_SUPPORTED,
              "The catalog %s lacks endpoints that publishing needs.",
              this)
          .withDetails(missing)
          .withHint("Weir can only read this catalog.")
          .toException();
    }
    if (isAtomic() && !client.offers(Endpoint.V1_COMMIT_TRANSACTION)) {
      throw notAtomic().toException();
    }
  }

  /**
   * Every relation that this user may list, in the namespaces that are looked at.
   *
   * @param own those that the lake publishes to, where another table may have the folder of one
   *     that it has dropped, and must not be taken for garbage
   */
  SortedMap<Name, Kind> list(Collection<String> own) {
    Listings listings = new Listings(client);
    List<String> schemas =
        options.namespaces().isEmpty()
            ? listings.namespaces()
            : Stream.concat(options.namespaces().stream(), own.stream()).distinct().toList();
    NavigableMap<Name, Kind> found = new TreeMap<>();
    each(schemas, listings::relationsIn).forEach(found::putAll);
    return found;
  }

  /** What has a name, of whichever kind. */
  Optional<Head> head(Name name, Kind likely) {
    return load(name, likely, abridges ? Map.of("snapshots", "refs") : Map.of()).map(Found::head);
  }

  /** The same with every snapshot. */
  Optional<Found> find(Name name, Kind likely) {
    return load(name, likely, Map.of());
  }

  boolean hasNamespace(String namespace) {
    String path = paths.namespace(Namespace.of(namespace));
    String deed = "load the namespace " + namespace;
    return Refusal.unless(
            Set.of(Refusal.NOT_FOUND),
            () -> client.get(deed, path, Map.of(), GetNamespaceResponse.class))
        .isPresent();
  }

  /** Iceberg's own server answers the later of two such requests at once with a 500. */
  synchronized void ensureNamespace(String namespace) {
    if (!namespaces.contains(namespace) && !hasNamespace(namespace)) {
      RESTRequest request =
          CreateNamespaceRequest.builder().withNamespace(Namespace.of(namespace)).build();
      try {
        client.post("create the namespace " + namespace, paths.namespaces(), request);
      } catch (Refusal refusal) {
        if (refusal.status() != Refusal.CONFLICT && !hasNamespace(namespace)) {
          throw refusal;
        }
      }
    }
    namespaces.add(namespace);
  }

  /** Creates or stages a table. */
  Found create(Name name, CreateTableRequest request) {
    return made(name, Kind.TABLE, paths.tables(name.identifier().namespace()), request);
  }

  /** Makes a staged table a real one. */
  Found commitCreation(Name name, IcebergChange creation) {
    return made(name, Kind.TABLE, paths.table(name.identifier()), request(name, creation));
  }

  /** Changes one table, or several in one transaction. */
  void commit(SortedMap<Name, IcebergChange> changes) {
    List<UpdateTableRequest> requests = new ArrayList<>();
    changes.forEach((name, change) -> requests.add(request(name, change)));
    String deed = "commit to " + Phrases.some(changes.keySet());
    if (requests.size() == 1) {
      client.post(deed, paths.table(changes.firstKey().identifier()), requests.get(0));
      return;
    }
    try {
      client.post(deed, paths.commitTransaction(), new CommitTransactionRequest(requests));
    } catch (Refusal refusal) {
      // A 404 may also mean that another engine has dropped one of the tables.
      if (refusal.status() == Refusal.NOT_FOUND
          && changes.keySet().stream().anyMatch(name -> head(name, Kind.TABLE).isEmpty())) {
        throw new Refusal(refusal.problem(), Refusal.CONFLICT);
      }
      boolean isLacking =
          Set.of(
                  Refusal.NOT_FOUND,
                  Refusal.METHOD_NOT_ALLOWED,
                  Refusal.NOT_ACCEPTABLE,
                  Refusal.NOT_IMPLEMENTED)
              .contains(refusal.status());
      throw isLacking
          ? new Refusal(
              notAtomic().withDetails(List.of(refusal.problem().message())), refusal.status())
          : refusal;
    }
  }

  /** Without a location, the catalog chooses one. */
  Found createView(Name name, ViewMetadata view, @Nullable String location) {
    return made(
        name,
        Kind.VIEW,
        paths.views(name.identifier().namespace()),
        ImmutableCreateViewRequest.builder()
            .name(name.name())
            .location(location)
            .schema(view.schema())
            .viewVersion(view.currentVersion())
            .properties(view.properties())
            .build());
  }

  void replaceView(Name name, IcebergChange change) {
    client.post("replace the view " + name, paths.view(name.identifier()), request(name, change));
  }

  void rename(Name from, Name to) {
    client.post(
        "rename " + from + " to " + to,
        paths.rename(),
        RenameTableRequest.builder()
            .withSource(from.identifier())
            .withDestination(to.identifier())
            .build());
  }

  /** Its files stay, for the lake's past states. Lakekeeper deletes them unless it is told so. */
  void drop(Name name, Kind kind) {
    Map<String, String> keepFiles = Map.of("purgeRequested", "false");
    try {
      Refusal.tolerating(
          Refusal.NOT_FOUND, () -> client.delete("drop " + name, path(name, kind), keepFiles));
    } catch (Refusal refusal) {
      throw kind == Kind.VIEW && refusal.problem().message().contains("polaris.config.")
          ? new Refusal(refusal.problem().withHint(POLARIS_VIEWS), refusal.status())
          : refusal;
    }
  }

  /** Makes a request for each item, some at a time. All have ended before a failure is thrown. */
  <T, R> List<R> each(Collection<T> items, Function<T, R> request) {
    if (items.size() < 2) {
      return items.stream().map(request).toList();
    }
    ExecutorService threads = Executors.newFixedThreadPool(REQUESTS_AT_ONCE);
    AtomicReference<RuntimeException> failed = new AtomicReference<>();
    try {
      List<CompletableFuture<Optional<R>>> results =
          items.stream()
              .map(
                  item -> CompletableFuture.supplyAsync(() -> once(item, request, failed), threads))
              .toList();
      List<R> values = results.stream().flatMap(result -> result.join().stream()).toList();
      RuntimeException failure = failed.get();
      if (failure != null) {
        throw failure;
      }
      return values;
    } finally {
      threads.shutdown();
    }
  }

  @Override
  public void close() {
    client.close();
  }

  @Override
  public String toString() {
    return client.toString();
  }

  private static <T, R> Optional<R> once(
      T item, Function<T, R> request, AtomicReference<RuntimeException> failed) {
    try {
      return failed.get() == null ? Optional.of(request.apply(item)) : Optional.empty();
    } catch (RuntimeException failure) {
      failed.compareAndSet(null, failure);
      return Optional.empty();
    }
  }

  /** A staged table has no file yet. */
  private Found made(Name name, Kind kind, String path, RESTRequest request) {
    String deed = "create the " + kind.name().toLowerCase(Locale.ROOT) + " " + name;
    Loaded loaded = client.post(deed, path, request, Loaded.class);
    String file = Objects.requireNonNullElse(loaded.file(), "");
    return new Found(Head.of(kind, file, loaded.metadata()), loaded.metadata());
  }

  private Problem notAtomic() {
    return Problem.of(
            ErrorCode.NOT_SUPPORTED, "The catalog %s cannot commit several tables at once.", this)
        .withHint(
            "Other engines could see half of a run. To accept that, set `atomic: false` under"
                + " lake.rest in weir.yml.");
  }

  private Optional<Found> load(Name name, Kind likely, Map<String, String> query) {
    return load(name, likely, likely == Kind.TABLE ? query : Map.of(), path(name, likely))
        .or(
            () ->
                likely == Kind.TABLE
                    ? load(name, Kind.VIEW, Map.of(), path(name, Kind.VIEW))
                    : load(name, Kind.TABLE, query, path(name, Kind.TABLE)));
  }

  private Optional<Found> load(Name name, Kind kind, Map<String, String> query, String path) {
    if (kind == Kind.VIEW && !hasViews()) {
      return Optional.empty();
    }
    Optional<Loaded> answer =
        Refusal.unless(
            Set.of(Refusal.NOT_FOUND), () -> client.get("load " + name, path, query, Loaded.class));
    if (!query.isEmpty() && answer.filter(loaded -> loaded.file() == null).isPresent()) {
      abridges = false;
      return load(name, kind, Map.of(), path);
    }
    return answer.flatMap(
        loaded ->
            Optional.ofNullable(loaded.file())
                .map(file -> new Found(Head.of(kind, file, loaded.metadata()), loaded.metadata())));
  }

  private String path(Name name, Kind kind) {
    return kind == Kind.TABLE ? paths.table(name.identifier()) : paths.view(name.identifier());
  }

  private static UpdateTableRequest request(Name name, IcebergChange change) {
    return UpdateTableRequest.create(name.identifier(), change.requirements(), change.updates());
  }
}
