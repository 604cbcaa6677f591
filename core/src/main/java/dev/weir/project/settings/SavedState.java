package dev.weir.project.settings;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import dev.weir.base.ErrorCode;
import dev.weir.base.Json;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.project.manifest.Address;
import dev.weir.project.yaml.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The artifacts of an earlier run, Weir's or dbt's. Each is read once, when needed. Thread-safe.
 */
public final class SavedState {
  private static final String MANIFEST = "manifest.json";

  private final RunFlags flags;
  private final String lakeDatabase;
  private final Map<Path, Optional<Yaml>> read = new ConcurrentHashMap<>();

  SavedState(RunFlags flags, String lakeDatabase) {
    this.flags = flags;
    this.lakeDatabase = lakeDatabase;
  }

  /** The manifest of {@code --state}. */
  public Yaml manifest() {
    return manifestIn(folder());
  }

  /** Another file of {@code --state}, such as run_results.json. */
  public Yaml artifact(String name) {
    return artifactAt(folder().resolve(name));
  }

  /** The JSON object in a file. */
  public Yaml artifactAt(Path file) {
    return find(file)
        .orElseThrow(
            () ->
                Problem.of(
                        ErrorCode.INVALID_ARGUMENT,
                        "There is no %s in %s.",
                        file.getFileName(),
                        file.getParent())
                    .withHint(
                        "That folder must hold the artifacts of an earlier command of Weir or dbt.")
                    .toException());
  }

  /**
   * Where the state that {@code --defer} reads has a node built. Targets share the lake whatever
   * their database is called, so only a database that the node's config names is another one.
   */
  public Optional<Address> deferred(String id) {
    Yaml manifest = manifestIn(flags.deferState().orElseGet(this::folder));
    return manifest
        .get(id.startsWith("source.") ? "sources" : "nodes")
        .find(id)
        .filter(node -> node.find("relation_name").isPresent())
        .map(
            node -> {
              String database = node.find("database").map(Yaml::text).orElse(lakeDatabase);
              boolean own =
                  node.get("config")
                      .find("database")
                      .or(() -> node.get("config").find("target_database"))
                      .isPresent();
              return Address.of(
                  lakeDatabase,
                  own ? database : lakeDatabase,
                  node.require("schema").text(),
                  node.find("identifier").orElseGet(() -> node.require("alias")).text());
            });
  }

  /** Reads the manifest now if it lies in a folder in which it is about to be replaced. */
  public void keepManifestOf(Path folder) throws IOException {
    for (Path state : Stream.concat(flags.state().stream(), flags.deferState().stream()).toList()) {
      if (Files.exists(state) && Files.exists(folder) && Files.isSameFile(state, folder)) {
        find(state.resolve(MANIFEST));
      }
    }
  }

  private Path folder() {
    return flags
        .state()
        .orElseThrow(
            () ->
                Problem.of(
                        ErrorCode.INVALID_ARGUMENT,
                        "There is no earlier state to compare with or defer to.")
                    .withHint(
                        "Name the folder of its manifest.json with --state, or another target's lake"
                            + " with --defer-target.")
                    .toException());
  }

  private Yaml manifestIn(Path folder) {
    Yaml manifest = artifactAt(folder.resolve(MANIFEST));
    manifest.require("nodes");
    return manifest;
  }

  private Optional<Yaml> find(Path file) {
    return read.computeIfAbsent(file, SavedState::parse);
  }

  private static Optional<Yaml> parse(Path file) {
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    Location place = Location.of(file.toString());
    try {
      Object content =
          Json.MAPPER
              .readerFor(Object.class)
              .with(DeserializationFeature.USE_LONG_FOR_INTS)
              .with(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
              .readValue(file.toFile());
      return Optional.of(Yaml.of("", content, place));
    } catch (IOException failure) {
      throw Problem.of(
              ErrorCode.UNREADABLE_FILE,
              "This is no artifact of Weir or dbt (%s).",
              String.valueOf(failure.getMessage()).lines().findFirst().orElse(""))
          .at(place)
          .toException(failure);
    }
  }
}
