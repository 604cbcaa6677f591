package dev.weir.project.settings;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.project.loads.Secret;
import dev.weir.project.yaml.Yaml;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where a run's OpenLineage events go. What weir.yml does not say is taken from the variables that
 * OpenLineage's own clients read.
 *
 * @param written the section of weir.yml, rendered
 */
public record OpenLineageSettings(Yaml written, ProjectOptions options) {
  static final List<String> KEYS =
      List.of("url", "endpoint", "api_key", "file", "namespace", "dataset_namespace");

  private static final String TRANSPORT = "OPENLINEAGE__TRANSPORT__";

  public OpenLineageSettings {
    written
        .find("url")
        .filter(url -> address(url.text(), "").isEmpty())
        .ifPresent(
            url -> {
              // The value is not quoted, since it may hold a password.
              throw Problem.of(
                      ErrorCode.INVALID_CONFIG,
                      "'url' must be an http or https URL with no password in it.")
                  .at(url.location())
                  .withHint("Write it as http://localhost:5000, and give a key as 'api_key'.")
                  .toException();
            });
  }

  /** Whether anything asks for events, even in a way that cannot be served. */
  public boolean isAsked() {
    return !options.variable("OPENLINEAGE_DISABLED").orElse("").strip().equalsIgnoreCase("true")
        && (url().isPresent() || file().isPresent() || unsupported().isPresent());
  }

  /** Why the variables that ask for events cannot be followed. */
  public Optional<String> unsupported() {
    if (url().isPresent() && endpoint().isEmpty()) {
      return Optional.of("their URL is not an http or https URL with no password in it");
    }
    if (url().isPresent() || file().isPresent()) {
      return Optional.empty();
    }
    return options
        .variable(TRANSPORT + "TYPE")
        .filter(type -> !type.equals("noop"))
        .map(
            type ->
                "Weir has the transports http, with a URL, and file, with a path, and not this '"
                    + type
                    + "'")
        .or(
            () ->
                options
                    .variable("OPENLINEAGE_CONFIG")
                    .map(file -> "Weir does not read the file that OPENLINEAGE_CONFIG names"));
  }

  public Optional<URI> endpoint() {
    String path =
        text("endpoint", TRANSPORT + "ENDPOINT", "OPENLINEAGE_ENDPOINT").orElse("api/v1/lineage");
    return url().flatMap(url -> address(url, path));
  }

  public Optional<Secret> apiKey() {
    Location variable = Location.of("OPENLINEAGE_API_KEY");
    return written
        .find("api_key")
        .or(
            () ->
                variables(
                        TRANSPORT + "AUTH__APIKEY",
                        TRANSPORT + "AUTH__API_KEY",
                        "OPENLINEAGE_API_KEY")
                    .map(key -> Yaml.of("api_key", key, variable)))
        .map(Secret::of);
  }

  public Optional<Path> file() {
    return destination("file", TRANSPORT + "LOG_FILE_PATH")
        .map(options.projectDirectory()::resolve);
  }

  /** That of the jobs. */
  public String namespace() {
    return text("namespace", "OPENLINEAGE_NAMESPACE").orElse("weir");
  }

  public Optional<String> datasetNamespace() {
    return text("dataset_namespace");
  }

  /** The run of a scheduler that has started this one, as {@code namespace/job/id}. */
  public Optional<String> parent() {
    return options.variable("OPENLINEAGE_PARENT_ID");
  }

  private Optional<String> url() {
    return destination("url", TRANSPORT + "URL", "OPENLINEAGE_URL");
  }

  /** Once weir.yml names a destination, the variables add no other. */
  private Optional<String> destination(String key, String... names) {
    return written.find("url").or(() -> written.find("file")).isPresent()
        ? text(key)
        : variables(names);
  }

  private Optional<String> text(String key, String... names) {
    return written.find(key).map(Yaml::text).or(() -> variables(names));
  }

  private Optional<String> variables(String... names) {
    return Stream.of(names).flatMap(name -> options.variable(name).stream()).findFirst();
  }

  private static Optional<URI> address(String url, String path) {
    try {
      return Optional.of(new URI(url.replaceFirst("/*$", "/") + path.replaceFirst("^/+", "")))
          .filter(uri -> uri.getHost() != null && uri.getUserInfo() == null)
          .filter(uri -> String.valueOf(uri.getScheme()).matches("(?i)https?"));
    } catch (URISyntaxException malformed) {
      return Optional.empty();
    }
  }
}
