package dev.weir.project.settings;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.lake.CatalogSettings;
import dev.weir.lake.database.postgres.PostgresUrl;
import dev.weir.project.template.ValueRenderer;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The keys of {@code lake} in weir.yml that name the catalog and the way into it. */
record CatalogKeys(Yaml general, Yaml target, ValueRenderer renderer) {
  static final List<String> KEYS = List.of("catalog", "user", "password");

  CatalogSettings read(CatalogSettings standard) {
    String uri = find("catalog").map(WeirFile::filled).orElse(standard.uri());
    Map<String, String> login = new HashMap<>();
    for (String key : List.of("user", "password")) {
      Optional<Yaml> value = find(key);
      if (value.isPresent() && !uri.startsWith(PostgresUrl.SCHEME)) {
        throw misplaced(value.get(), "a PostgreSQL database");
      }
      value.ifPresent(given -> login.put(key, secret(given)));
    }
    return new CatalogSettings(uri, login);
  }

  static List<String> secrets(CatalogSettings catalog) {
    List<String> secrets = new ArrayList<>(Urls.passwords(catalog.uri()));
    Optional.ofNullable(catalog.login().get("password")).ifPresent(secrets::add);
    return secrets;
  }

  /** A target that names its own catalog is not sent the credentials of the general one. */
  private Optional<Yaml> find(String key) {
    return target
        .find(key)
        .or(() -> target.find("catalog").isPresent() ? Optional.empty() : general.find(key))
        .map(value -> value.mapTexts(renderer::render));
  }

  /** The usual message about a value of the wrong kind would quote it. */
  private static String secret(Yaml value) {
    if (value.isMapping() || value.isList()) {
      throw Problem.of(ErrorCode.INVALID_CONFIG, "'%s' must be a text.", value.key())
          .at(value.location())
          .withHint("Write \"{{ env_var('NAME') }}\" to keep it out of the file.")
          .toException();
    }
    return value.text();
  }

  private static WeirException misplaced(Yaml value, String owner) {
    return Problem.of(
            ErrorCode.INVALID_CONFIG, "'%s' is for %s, and this lake has none.", value.key(), owner)
        .at(value.location())
        .withHint("Remove it, or put it beside the 'catalog' that it belongs to.")
        .toException();
  }
}
