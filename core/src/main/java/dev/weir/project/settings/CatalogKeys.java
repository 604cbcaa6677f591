package dev.weir.project.settings;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.lake.CatalogSettings;
import dev.weir.lake.database.SqliteFile;
import dev.weir.lake.database.postgres.PostgresUrl;
import dev.weir.lake.rest.RestOptions;
import dev.weir.project.template.ValueRenderer;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The keys of {@code lake} in weir.yml that name the catalog and the way into it. */
record CatalogKeys(Yaml general, Yaml target, ValueRenderer renderer) {
  static final List<String> KEYS = List.of("catalog", "state", "user", "password", "rest");

  /** Those that Iceberg's client knows under the same name, with hyphens for underscores. */
  private static final List<String> CLIENT_KEYS =
      List.of("token", "credential", "oauth2_server_uri", "scope", "warehouse", "prefix");

  private static final List<String> OWN_KEYS =
      List.of(
          "headers",
          "properties",
          "namespaces",
          "atomic",
          "views",
          "renames",
          "signing_name",
          "signing_region");

  /** The keys of {@code storage} that also sign requests, with Iceberg's names for them. */
  private static final Map<String, String> SIGNING_KEYS =
      Map.of(
          "region", "rest.signing-region",
          "access_key_id", "rest.access-key-id",
          "secret_access_key", "rest.secret-access-key",
          "session_token", "rest.session-token",
          "profile", "client.credentials-provider.profile");

  static void check(Yaml lake) {
    List<String> keys = new ArrayList<>(CLIENT_KEYS);
    keys.addAll(OWN_KEYS);
    lake.get("rest").allowOnly(keys);
  }

  static List<String> secrets(CatalogSettings catalog) {
    List<String> secrets = new ArrayList<>(Urls.passwords(catalog.databaseUri()));
    Optional.ofNullable(catalog.login().get("password")).ifPresent(secrets::add);
    secrets.addAll(catalog.rest().secrets());
    return secrets;
  }

  CatalogSettings read(CatalogSettings standard) {
    CatalogSettings plain =
        find("catalog").map(WeirFile::filled).map(CatalogSettings::at).orElse(standard);
    for (String key : plain.isRest() ? List.<String>of() : List.of("state", "rest")) {
      refuse(key, "a REST catalog");
    }
    Optional<Yaml> stated = find("state");
    String state = stated.map(WeirFile::filled).orElse(plain.state());
    if (!state.startsWith(SqliteFile.SCHEME) && !state.startsWith(PostgresUrl.SCHEME)) {
      throw Problem.of(ErrorCode.NOT_SUPPORTED, "The state must be in SQLite or PostgreSQL.")
          .at(stated.orElseThrow().location())
          .withHint("Write jdbc:sqlite:lake/state.db or jdbc:postgresql://HOST/DATABASE.")
          .toException();
    }
    Map<String, String> login = new HashMap<>();
    for (String key : List.of("user", "password")) {
      if (!(plain.isRest() ? state : plain.uri()).startsWith(PostgresUrl.SCHEME)) {
        refuse(key, "a PostgreSQL database");
      }
      find(key).ifPresent(given -> login.put(key, text(given)));
    }
    return new CatalogSettings(plain.uri(), state, login, plain.isRest() ? rest() : plain.rest());
  }

  private RestOptions rest() {
    Map<String, String> properties = new TreeMap<>();
    findInRest("signing_name").ifPresent(name -> properties.putAll(signing(name)));
    entries("properties").forEach((key, value) -> properties.put(key, text(value)));
    entries("headers").forEach((key, value) -> properties.put("header." + key, text(value)));
    // A target's way of signing in takes the place of the general one.
    boolean signsIn =
        Stream.of("token", "credential").anyMatch(key -> target.get("rest").find(key).isPresent());
    for (String key : CLIENT_KEYS) {
      boolean isReplaced =
          signsIn && key.matches("token|credential") && target.get("rest").find(key).isEmpty();
      if (!isReplaced) {
        findInRest(key).ifPresent(value -> properties.put(key.replace('_', '-'), text(value)));
      }
    }
    Set<RestOptions.Feature> waived = EnumSet.noneOf(RestOptions.Feature.class);
    for (RestOptions.Feature feature : RestOptions.Feature.values()) {
      if (!findInRest(feature.name().toLowerCase(Locale.ROOT)).map(Yaml::flag).orElse(true)) {
        waived.add(feature);
      }
    }
    return new RestOptions(
        properties, findInRest("namespaces").map(Yaml::texts).orElse(List.of()), waived);
  }

  /** Requests are signed as the warehouse's user, who by default is the one that the SDK finds. */
  private Map<String, String> signing(Yaml service) {
    Map<String, String> properties = new TreeMap<>();
    properties.put("rest.auth.type", "sigv4");
    properties.put("rest.signing-name", text(service));
    Yaml storage = target.find("storage").orElse(general.get("storage")).mapTexts(renderer::render);
    SIGNING_KEYS.forEach(
        (key, name) -> storage.find(key).ifPresent(value -> properties.put(name, text(value))));
    if (storage.find("profile").isPresent()) {
      properties.put("client.credentials-provider", "dev.weir.connectors.s3.ProfileCredentials");
    }
    findInRest("signing_region")
        .ifPresent(region -> properties.put("rest.signing-region", text(region)));
    return properties;
  }

  private Map<String, Yaml> entries(String key) {
    return findInRest(key).map(Yaml::entries).orElse(Map.of());
  }

  private Optional<Yaml> find(String key) {
    return find(lake -> lake.find(key));
  }

  private Optional<Yaml> findInRest(String key) {
    return find(lake -> lake.get("rest").find(key));
  }

  /** A target that names its own catalog is not sent the credentials of the general one. */
  private Optional<Yaml> find(Function<Yaml, Optional<Yaml>> place) {
    return place
        .apply(target)
        .or(() -> target.find("catalog").isPresent() ? Optional.empty() : place.apply(general))
        .map(value -> value.mapTexts(renderer::render));
  }

  /** The usual message about a value of the wrong kind would quote it. */
  private static String text(Yaml value) {
    if (value.isMapping() || value.isList()) {
      throw Problem.of(ErrorCode.INVALID_CONFIG, "'%s' must be a text.", value.key())
          .at(value.location())
          .withHint("Write \"{{ env_var('NAME') }}\" to keep a secret out of the file.")
          .toException();
    }
    return value.text();
  }

  private void refuse(String key, String owner) {
    Optional<Yaml> value = find(key);
    if (value.isPresent()) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG, "'%s' is for %s, and this lake has none.", key, owner)
          .at(value.get().location())
          .withHint("Remove it, or put it beside the 'catalog' that it belongs to.")
          .toException();
    }
  }
}
