package dev.weir.project.settings;

import dev.weir.base.Age;
import dev.weir.base.EngineKind;
import dev.weir.base.Location;
import dev.weir.lake.Compression;
import dev.weir.lake.LakeSettings;
import dev.weir.lake.upkeep.Upkeep;
import dev.weir.lake.warehouse.Locations;
import dev.weir.project.alerts.AlertSettings;
import dev.weir.project.loads.Secret;
import dev.weir.project.template.ValueRenderer;
import dev.weir.project.yaml.Times;
import dev.weir.project.yaml.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** weir.yml. The keys of every target are checked; only the values in force are rendered. */
final class WeirFile {
  private static final String FILE = "weir.yml";
  private static final List<String> SECTIONS =
      List.of(
          "lake",
          "defer",
          "pii",
          "cost",
          "openlineage",
          "serve",
          "engine",
          "spark",
          "jobs",
          "channels",
          "alerts",
          "mail");

  private final Path directory;
  private final Yaml content;

  WeirFile(ProjectOptions options) {
    this.directory = options.projectDirectory();
    Path file = options.sourceDirectory().resolve(FILE);
    content = Files.exists(file) ? Yaml.read(file, FILE) : Yaml.of("", null, Location.of(FILE));
    check(content, Stream.concat(SECTIONS.stream(), Stream.of("targets")).toList());
    content.get("targets").entries().values().forEach(target -> check(target, SECTIONS));
  }

  private WeirFile(Path directory, Yaml content) {
    this.directory = directory;
    this.content = content;
  }

  /** The target that {@code --defer} reads for another, if the file names one. */
  Optional<Yaml> deferTarget(String borrower) {
    return defer(borrower).find("target");
  }

  private Yaml defer(String borrower) {
    return content.get("targets").get(borrower).find("defer").orElse(content.get("defer"));
  }

  /**
   * The file as a target that is deferred to is read by: its lake alone, with the borrower's own
   * way in. So none of the variables that only its writers have is needed.
   */
  WeirFile lending(String lender, String borrower, ValueRenderer renderer) {
    Yaml lake = content.get("targets").get(lender).get("lake");
    if (deferTarget(borrower).map(renderer::render).map(Yaml::text).orElse(lender).equals(lender)) {
      for (Yaml entry : defer(borrower).entries().values()) {
        lake = lake.with(entry);
      }
    }
    Location place = content.location();
    Yaml target = Yaml.mapping(lender, Map.of("lake", lake), place);
    Yaml targets =
        targets().contains(lender) ? content.get("targets").with(target) : content.get("targets");
    return new WeirFile(
        directory,
        Yaml.mapping("", Map.of("lake", content.get("lake"), "targets", targets), place));
  }

  private static void check(Yaml level, List<String> keys) {
    level.allowOnly(keys);
    List<String> lakeKeys = new ArrayList<>(CatalogKeys.KEYS);
    lakeKeys.addAll(List.of("warehouse", "compression", "keep", "storage", "cache", "samples"));
    level.get("lake").allowOnly(lakeKeys);
    level.get("defer").allowOnly(Stream.concat(Stream.of("target"), lakeKeys.stream()).toList());
    for (Yaml lake : List.of(level.get("lake"), level.get("defer"))) {
      lake.get("cache").allowOnly(List.of("path", "size"));
      CatalogKeys.check(lake);
    }
    level.get("spark").allowOnly(SparkSection.KEYS);
    level.get("pii").allowOnly(List.of("key"));
    if (!level.get("jobs").isNull()) {
      JobEntries.check(level.get("jobs"));
    }
    level.get("cost").allowOnly(Rates.KEYS);
    level.get("openlineage").allowOnly(OpenLineageSettings.KEYS);
  }

  List<Yaml> jobs(String target) {
    return JobEntries.merge(content.get("jobs"), content.get("targets").get(target).get("jobs"));
  }

  Set<String> targets() {
    return content.get("targets").entries().keySet();
  }

  LakeSettings lake(String target, ValueRenderer renderer) {
    LakeSettings standard = LakeSettings.inProject(directory);
    return new LakeSettings(
        directory,
        new CatalogKeys(
                content.get("lake"), content.get("targets").get(target).get("lake"), renderer)
            .read(standard.catalog()),
        find(target, "warehouse", renderer).map(WeirFile::filled).orElse(standard.warehouse()),
        find(target, "compression", renderer)
            .map(value -> value.choice(Compression.class))
            .orElse(standard.compression()),
        standard.standpoint());
  }

  /** Empty if the target's warehouse is on a disk. */
  Optional<StoreSection> store(String target, ValueRenderer renderer) {
    Function<String, Yaml> mapping =
        key -> written(target, key).orElse(content.get("lake").get(key)).mapTexts(renderer::render);
    return find(target, "warehouse", renderer)
        .filter(warehouse -> !Locations.isLocal(warehouse.text()))
        .map(url -> new StoreSection(url, mapping.apply("storage"), mapping.apply("cache")));
  }

  Optional<Secret> piiKey(String target, ValueRenderer renderer) {
    Optional<Yaml> override = content.get("targets").get(target).get("pii").find("key");
    return override
        .or(() -> content.get("pii").find("key"))
        .map(value -> Secret.of(value.mapTexts(renderer::render)));
  }

  /** A target's section takes the place of the general one. */
  Yaml openLineage(String target, ValueRenderer renderer) {
    Yaml own = content.get("targets").get(target);
    return (own.entries().containsKey("openlineage") ? own : content)
        .get("openlineage")
        .mapTexts(renderer::render);
  }

  /** A mapping in which each key of a target takes the place of the general one. */
  Yaml section(String name, String target, ValueRenderer renderer) {
    return merged(name, target).mapTexts(renderer::render);
  }

  /** A target's list of data alerts takes the place of the general one. */
  AlertSettings alerts(String target, UnaryOperator<Yaml> renderer) {
    Yaml own = content.get("targets").get(target);
    return AlertSettings.of(
        merged("channels", target),
        (own.entries().containsKey("alerts") ? own : content).get("alerts"),
        merged("mail", target),
        renderer);
  }

  private Yaml merged(String name, String target) {
    Yaml section = content.get(name);
    Yaml own = content.get("targets").get(target).get(name);
    for (Yaml entry : own.allowOnly(own.entries().keySet()).entries().values()) {
      section = section.with(entry);
    }
    return section;
  }

  /** The engine of all that names none, unless the command names another. */
  EngineKind engine(String target, ValueRenderer renderer) {
    return content
        .get("targets")
        .get(target)
        .find("engine")
        .or(() -> content.find("engine"))
        .map(value -> renderer.render(value).choice(EngineKind.class))
        .orElse(EngineKind.DUCKDB);
  }

  boolean has(String key, String target) {
    return content.find(key).or(() -> content.get("targets").get(target).find(key)).isPresent();
  }

  Age keep(String target, ValueRenderer renderer) {
    return find(target, "keep", renderer).map(Times::age).orElse(Upkeep.USUAL_KEEP);
  }

  private Optional<Yaml> find(String target, String key, ValueRenderer renderer) {
    return written(target, key).map(renderer::render);
  }

  private Optional<Yaml> written(String target, String key) {
    Optional<Yaml> override = content.get("targets").get(target).get("lake").find(key);
    return override.or(() -> content.get("lake").find(key));
  }

  /** An empty variable must not turn into the project's own folder. */
  static String filled(Yaml value) {
    if (value.text().isBlank()) {
      throw value.invalid("a path or a URL").toException();
    }
    return value.text();
  }
}
