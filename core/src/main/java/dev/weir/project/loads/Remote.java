package dev.weir.project.loads;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.project.yaml.Yaml;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A bucket or a container, and the way to sign in to it.
 *
 * @param root such as {@code s3://bucket}
 * @param path the key, folder or glob below the root
 * @param settings by key, those that are not secret
 */
public record Remote(
    Service service,
    String root,
    String path,
    Location location,
    Map<String, String> settings,
    Map<String, Secret> secrets) {
  private static final Pattern URL = Pattern.compile("(?s)([A-Za-z][A-Za-z0-9]*)://([^/]*)/?(.*)");

  /** The stores that files are read from. */
  public enum Service {
    S3("s3://BUCKET/PATH", "[\\w.-]+"),
    AZURE("abfss://CONTAINER@ACCOUNT.dfs.core.windows.net/PATH", "[$a-z0-9-]+@\\w+\\.[\\w.-]+");

    private final String example;
    private final String authority;

    Service(String example, String authority) {
      this.example = example;
      this.authority = authority;
    }

    private List<String> settings() {
      return this == S3
          ? List.of("endpoint", "region", "profile", "sign_in")
          : List.of("endpoint", "tenant_id", "client_id", "sign_in");
    }

    private List<String> secrets() {
      return this == S3
          ? List.of("access_key_id", "secret_access_key", "session_token")
          : List.of("account_key", "sas_token", "connection_string", "client_secret");
    }

    public List<String> keys() {
      return Stream.concat(settings().stream(), secrets().stream()).toList();
    }
  }

  /** Empty if the place is on this machine. */
  public static Optional<Remote> of(Yaml place, Yaml from) {
    Matcher url = URL.matcher(place.text());
    if (!url.matches()) {
      return Optional.empty();
    }
    Service service = service(url.group(1), place);
    // The text is not shown, since what spoils it may be a password or a signature.
    if (!url.group(2).matches(service.authority) || url.group(3).matches("(?s).*[?&]sig=.*")) {
      throw Problem.of(ErrorCode.INVALID_CONFIG, "'%s' must be %s.", place.key(), service.example)
          .at(place.location())
          .withHint("Credentials go under: " + String.join(", ", service.secrets()) + ".")
          .toException();
    }
    Map<String, String> settings = new TreeMap<>();
    Map<String, Secret> secrets = new TreeMap<>();
    service.settings().forEach(key -> from.find(key).ifPresent(it -> settings.put(key, it.text())));
    service
        .secrets()
        .forEach(key -> from.find(key).ifPresent(it -> secrets.put(key, Secret.of(it))));
    check(service, from);
    String root = url.group(1) + "://" + url.group(2);
    return Optional.of(
        new Remote(service, root, url.group(3), place.location(), settings, secrets));
  }

  private static Service service(String scheme, Yaml place) {
    return switch (scheme.toLowerCase(Locale.ROOT)) {
      case "s3", "s3a" -> Service.S3;
      case "abfs", "abfss", "wasbs" -> Service.AZURE;
      default ->
          throw Problem.of(ErrorCode.NOT_SUPPORTED, "Loading from %s:// is not supported.", scheme)
              .at(place.location())
              .withHint("Name files on this machine, at s3:// or at abfss://.")
              .toException();
    };
  }

  private static void check(Service service, Yaml from) {
    Yaml endpoint = from.find("endpoint").orElse(null);
    if (endpoint != null && !endpoint.text().matches("https?://[-\\w.:\\[\\]]+(/[-\\w./]*)?")) {
      throw Problem.of(ErrorCode.INVALID_CONFIG, "'endpoint' must be a plain http(s):// address.")
          .at(endpoint.location())
          .toException();
    }
    String ways = service == Service.S3 ? "anonymous" : "anonymous|managed_identity";
    Yaml signIn = from.find("sign_in").orElse(null);
    if (signIn != null && !signIn.text().matches(ways)) {
      throw signIn.invalid(ways.replace("|", " or ")).toException();
    }
    List<Yaml> given =
        Stream.concat(Stream.of("sign_in", "profile"), service.secrets().stream())
            .filter(key -> !key.equals("secret_access_key") && !key.equals("session_token"))
            .flatMap(key -> from.find(key).stream())
            .toList();
    if (given.size() > 1) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG,
              "'%s' and '%s' are two ways to sign in.",
              given.get(0).key(),
              given.get(1).key())
          .at(given.get(1).location())
          .withHint("Keep one.")
          .toException();
    }
    if (service == Service.S3 && service.secrets().stream().anyMatch(key -> has(from, key))) {
      List.of("access_key_id", "secret_access_key").forEach(from::require);
    }
    if (service == Service.AZURE && has(from, "client_secret")) {
      List.of("tenant_id", "client_id").forEach(from::require);
    }
  }

  private static boolean has(Yaml from, String key) {
    return from.find(key).isPresent();
  }

  /** The bucket, or the container and its account. */
  public String authority() {
    return root.substring(root.indexOf("://") + "://".length());
  }

  public Optional<String> setting(String key) {
    return Optional.ofNullable(settings.get(key));
  }

  public Optional<Secret> secret(String key) {
    return Optional.ofNullable(secrets.get(key));
  }
}
