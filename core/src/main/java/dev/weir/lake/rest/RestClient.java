package dev.weir.lake.rest;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.lake.disk.Storage;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.iceberg.exceptions.BadRequestException;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.exceptions.RESTException;
import org.apache.iceberg.io.CloseableGroup;
import org.apache.iceberg.rest.Endpoint;
import org.apache.iceberg.rest.ErrorHandler;
import org.apache.iceberg.rest.ErrorHandlers;
import org.apache.iceberg.rest.HTTPClient;
import org.apache.iceberg.rest.RESTCatalogProperties;
import org.apache.iceberg.rest.RESTClient;
import org.apache.iceberg.rest.RESTRequest;
import org.apache.iceberg.rest.RESTResponse;
import org.apache.iceberg.rest.RESTUtil;
import org.apache.iceberg.rest.ResourcePaths;
import org.apache.iceberg.rest.auth.AuthManager;
import org.apache.iceberg.rest.auth.AuthSession;
import org.apache.iceberg.rest.auth.OAuth2Properties;
import org.apache.iceberg.rest.responses.ConfigResponse;
import org.apache.iceberg.rest.responses.ErrorResponse;
import org.jspecify.annotations.Nullable;

/** Signed-in requests to a REST catalog, under the configuration that it gives. Thread-safe. */
final class RestClient implements AutoCloseable {
  private static final int LONGEST_MESSAGE = 400;
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "rest.client.max-retries", "3",
          "rest.client.connection-timeout-ms", "10000",
          "rest.client.socket-timeout-ms", "60000",
          "rest.client.user-agent", "weir");

  private final String url;
  private final RestOptions options;
  private final CloseableGroup resources = new CloseableGroup();
  private final List<Endpoint> endpoints;
  private final Map<String, String> properties;
  private final Map<String, String> defaults;
  private final RESTClient client;

  RestClient(String url, RestOptions options) {
    this.url = url;
    this.options = options;
    resources.setSuppressCloseFailure(true);
    Map<String, String> own = new HashMap<>(DEFAULTS);
    own.putAll(options.properties());
    own.put("uri", url);
    if (own.containsKey(OAuth2Properties.CREDENTIAL)) {
      // Iceberg would renew a token by an exchange, which most identity providers refuse.
      own.putIfAbsent(OAuth2Properties.TOKEN_EXCHANGE_ENABLED, "false");
    }
    try {
      AuthManager manager = kept(SignIn.manager(own));
      ConfigResponse config = attempt("sign in", () -> configuration(manager, own));
      endpoints = config.endpoints();
      defaults = config.defaults();
      properties = config.merge(own);
      RESTClient anonymous = http(properties);
      client =
          anonymous.withAuthSession(
              kept(attempt("sign in", () -> manager.catalogSession(anonymous, properties))));
    } catch (IllegalArgumentException failure) {
      close();
      throw Problem.of(
              ErrorCode.INVALID_CONFIG,
              "The settings of the catalog %s cannot be used: %s",
              url,
              shown(failure.getMessage()))
          .withHint("Check lake.rest in weir.yml.")
          .toException();
    } catch (RuntimeException failure) {
      close();
      throw failure;
    }
  }

  /** A URL is shown in messages, so it must hold no secret. */
  static String requirePlain(String url) {
    try {
      URI parts = new URI(url);
      String authority = parts.getRawAuthority();
      if (authority != null && !url.contains("@") && parts.getRawQuery() == null) {
        return url;
      }
    } catch (URISyntaxException quotesTheUrl) {
      // It is refused below.
    }
    throw Problem.of(ErrorCode.INVALID_CONFIG, "The REST catalog's URL cannot be used.")
        .withHint(
            "Write https://HOST/PATH, with no login and no parameters. Those go in lake.rest.")
        .toException();
  }

  ResourcePaths paths() {
    return ResourcePaths.forCatalogProperties(properties);
  }

  /** A server that lists no endpoints has those of tables, as the specification says. */
  boolean offers(Endpoint endpoint) {
    return endpoints.isEmpty()
        ? !endpoint.path().contains("/views")
            || says(RESTCatalogProperties.VIEW_ENDPOINTS_SUPPORTED)
        : endpoints.contains(endpoint);
  }

  /** Whether the server's configuration or the user's has a property set to true. */
  boolean says(String property) {
    return Boolean.parseBoolean(properties.get(property));
  }

  Optional<String> serversDefault(String property) {
    return Optional.ofNullable(defaults.get(property));
  }

  Optional<String> pageSize() {
    return Optional.ofNullable(properties.get(RESTCatalogProperties.PAGE_SIZE));
  }

  /**
   * @param deed what the request is for, such as "list its namespaces"
   */
  <T extends RESTResponse> T get(
      String deed, String path, Map<String, String> query, Class<T> type) {
    return attempt(deed, () -> client.get(path, query, type, Map.of(), new Errors(deed)));
  }

  void post(String deed, String path, RESTRequest body) {
    attempt(deed, () -> client.post(path, body, null, Map.of(), new Errors(deed)));
  }

  <T extends RESTResponse> T post(String deed, String path, RESTRequest body, Class<T> type) {
    return attempt(deed, () -> client.post(path, body, type, Map.of(), new Errors(deed)));
  }

  void delete(String deed, String path, Map<String, String> query) {
    attempt(deed, () -> client.delete(path, query, null, Map.of(), new Errors(deed)));
  }

  Refusal refusal(String deed, int status, @Nullable String message) {
    String answer = status == Refusal.NO_ANSWER ? "" : "HTTP " + status + ", ";
    return new Refusal(
        Problem.of(
                ErrorCode.CATALOG_ERROR,
                "Cannot %s at the catalog %s: %s%s",
                deed,
                url,
                answer,
                shown(message))
            .withHint(hint(status)),
        status);
  }

  @Override
  public void close() {
    Storage.run("close", url, resources::close);
  }

  @Override
  public String toString() {
    return url;
  }

  private ConfigResponse configuration(AuthManager manager, Map<String, String> own) {
    RESTClient first = http(own);
    try (AuthSession session = manager.initSession(first, own)) {
      String warehouse = own.get("warehouse");
      return first
          .withAuthSession(session)
          .get(
              ResourcePaths.config(),
              warehouse == null ? Map.of() : Map.of("warehouse", warehouse),
              ConfigResponse.class,
              Map.of(),
              new Errors("read /v1/config"));
    }
  }

  private RESTClient http(Map<String, String> all) {
    return kept(
        HTTPClient.builder(all)
            .uri(all.get("uri"))
            .withHeaders(RESTUtil.configHeaders(all))
            .build());
  }

  private <T extends AutoCloseable> T kept(T resource) {
    resources.addCloseable(resource);
    return resource;
  }

  /** The cause is left out, since a server's words may repeat a secret. */
  private <T> T attempt(String deed, Supplier<T> request) {
    try {
      return request.get();
    } catch (RESTException failure) {
      Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
      // The catalog's own answers have been turned into refusals, so these are the token server's.
      boolean isDenied =
          failure instanceof NotAuthorizedException || failure instanceof BadRequestException;
      throw refusal(deed, isDenied ? Refusal.UNAUTHORIZED : Refusal.NO_ANSWER, cause.getMessage());
    }
  }

  private String shown(@Nullable String message) {
    String text = Objects.requireNonNullElse(message, "no message");
    for (String secret : options.secrets()) {
      text = text.replace(secret, "*****");
    }
    text = text.strip().replaceAll("\\s+", " ");
    return text.length() > LONGEST_MESSAGE ? text.substring(0, LONGEST_MESSAGE) + "…" : text;
  }

  private String hint(int status) {
    if (SignIn.signs(options.properties())
        && (status == Refusal.UNAUTHORIZED || status == Refusal.FORBIDDEN)) {
      return "Check lake.rest.signing_name and signing_region, the AWS credentials, and their grants.";
    }
    return switch (status) {
      case Refusal.UNAUTHORIZED -> "Check lake.rest.token or lake.rest.credential in weir.yml.";
      case Refusal.FORBIDDEN -> "Grant that to the user whom Weir signs in as.";
      case Refusal.NOT_FOUND, Refusal.BAD_REQUEST ->
          "Check lake.catalog, which ends before /v1, and lake.rest.warehouse and lake.warehouse.";
      default -> "Check the URL and that the catalog is running, and see its log.";
    };
  }

  /** Goes by HTTP's status, as a gateway's answer has no code of Iceberg's in it. */
  private final class Errors extends ErrorHandler {
    private final String deed;

    Errors(String deed) {
      this.deed = deed;
    }

    @Override
    public ErrorResponse parseResponse(int code, String json) {
      String message =
          ((ErrorHandler) ErrorHandlers.defaultErrorHandler()).parseResponse(code, json).message();
      return ErrorResponse.builder().responseCode(code).withMessage(message).build();
    }

    @Override
    public void accept(ErrorResponse error) {
      throw refusal(deed, error.code(), error.message());
    }
  }
}
