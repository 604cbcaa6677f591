package dev.weir.project.loads;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.project.loads.LoadDefinition.Leniency;
import dev.weir.project.loads.LoadDefinition.Mode;
import dev.weir.project.loads.LoadDefinition.OnFileChange;
import dev.weir.project.loads.LoadDefinition.OnSchemaChange;
import dev.weir.project.loads.LoadDefinition.Upsert;
import dev.weir.project.yaml.Yaml;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and checks the definitions of a project's loads. */
public final class LoadDefinitions {
  private static final String FOLDER = "loads";
  private static final List<String> KEYS =
      List.of(
          "name",
          "from",
          "where",
          "columns",
          "mode",
          "key",
          "order_by",
          "scd",
          "track",
          "deleted_when",
          "defaults",
          "rules",
          "partition_by",
          "sort_by",
          "event_time",
          "on_file_change",
          "on_schema_change",
          "tolerate",
          "retries",
          "guards",
          "pii",
          "engine",
          "spark_settings",
          "retain");
  private static final int USUAL_RETRIES = 3;
  private static final int MOST_RETRIES = 100;

  private LoadDefinitions() {}

  /**
   * Every load of the project, in the order of their files and lines.
   *
   * @param render is given each string of a file, to render the templates in it
   * @param renderFrom takes its place within a {@code from}
   * @param rendered has the last word on each load, before the next is rendered
   */
  public static List<LoadDefinition> read(
      Path projectDirectory,
      UnaryOperator<Yaml> render,
      UnaryOperator<Yaml> renderFrom,
      UnaryOperator<LoadDefinition> rendered) {
    Map<String, LoadDefinition> loads = new LinkedHashMap<>();
    for (Path file : files(projectDirectory.resolve(FOLDER))) {
      Yaml document = Yaml.read(file, projectDirectory.relativize(file).toString());
      for (Yaml entry : document.allowOnly(List.of("loads")).get("loads").items()) {
        LoadDefinition load =
            rendered.apply(
                parse(
                    entry.mapChildren(
                        value ->
                            withBareCalls(value)
                                .mapTexts(value.key().equals("from") ? renderFrom : render))));
        LoadDefinition first = loads.putIfAbsent(load.name().toLowerCase(Locale.ROOT), load);
        if (first != null) {
          throw Problem.of(
                  ErrorCode.DUPLICATE_NAME,
                  "The load '%s' is also defined at %s.",
                  load.name(),
                  first.location())
              .at(load.location())
              .withHint("Rename one, or let one load read both sets of files.")
              .toException();
        }
      }
    }
    return List.copyOf(loads.values());
  }

  /** Reads one entry of a {@code loads} list. */
  public static LoadDefinition parse(Yaml entry) {
    entry.allowOnly(KEYS);
    Yaml name = entry.require("name");
    String[] parts = name.text().split("\\.", -1);
    if (parts.length != 2 || parts[0].isBlank() || parts[1].isBlank()) {
      throw name.invalid("a source and a table, such as raw.claims").toException();
    }
    Mode mode = entry.find("mode").map(value -> value.choice(Mode.class)).orElse(Mode.APPEND);
    checkMode(entry, mode);
    Yaml columns = entry.get("columns");
    LoadDefinition load =
        new LoadDefinition(
            parts[0],
            parts[1],
            entry.location(),
            Origins.read(entry.require("from")),
            optional(entry, "where"),
            columns.allowOnly(columns.entries().keySet()).entries().values().stream()
                .map(LoadDefinitions::type)
                .toList(),
            mode,
            upsert(entry),
            optional(entry, "deleted_when"),
            defaults(entry.get("defaults")),
            Rule.list(entry.get("rules")),
            list(entry, "partition_by"),
            list(entry, "sort_by"),
            optional(entry, "event_time"),
            leniency(entry),
            GuardSettings.of(entry.get("guards")),
            Pii.of(entry.get("pii")),
            entry.find("retain").map(value -> Retain.of(value, entry.find("event_time"))),
            Optional.empty(),
            engine(entry),
            false);
    MaskChecks.check(load);
    load.from().check(load);
    return load;
  }

  private static Upsert upsert(Yaml entry) {
    return new Upsert(
        list(entry, "key"),
        optional(entry, "order_by"),
        Scd.of(entry.get("scd"), entry.get("track")),
        list(entry, "track"));
  }

  private static Leniency leniency(Yaml entry) {
    return new Leniency(
        entry
            .find("on_file_change")
            .map(value -> value.choice(OnFileChange.class))
            .orElse(OnFileChange.HOLD),
        entry
            .find("on_schema_change")
            .map(value -> value.choice(OnSchemaChange.class))
            .orElse(OnSchemaChange.HOLD),
        entry.find("tolerate").map(Tolerance::of).orElse(Tolerance.NONE),
        entry
            .find("retries")
            .map(value -> value.wholeNumber(0, MOST_RETRIES))
            .orElse(USUAL_RETRIES));
  }

  private static Map<String, Yaml> engine(Yaml entry) {
    Map<String, Yaml> entries = new TreeMap<>(entry.entries());
    entries.keySet().retainAll(Set.of("engine", "spark_settings"));
    return entries;
  }

  /** A rule's {@code ref()} and {@code source()} are resolved once the whole project is known. */
  private static Yaml withBareCalls(Yaml value) {
    return value.key().equals("rules")
        ? value.mapTexts(
            text -> Yaml.of(text.key(), Rule.withBareCalls(text.text()), text.location()))
        : value;
  }

  private static List<Setting> defaults(Yaml defaults) {
    List<Setting> values = new ArrayList<>();
    for (Yaml value : defaults.allowOnly(defaults.entries().keySet()).entries().values()) {
      if (value.isNull()) {
        throw value.invalid("the value that stands in for null").toException();
      }
      values.add(new Setting(value.key(), value.text(), value.location()));
    }
    return values;
  }

  private static void checkMode(Yaml entry, Mode mode) {
    if (mode == Mode.UPSERT && list(entry, "key").isEmpty()) {
      throw Problem.of(ErrorCode.INVALID_CONFIG, "An upsert needs a 'key'.")
          .at(entry.get("mode").location())
          .withHint("Name the columns that identify a row, as in key: [id].")
          .toException();
    }
    for (String key : List.of("key", "order_by", "deleted_when", "scd")) {
      requireMode(entry, key, mode, Mode.UPSERT);
    }
    requireMode(entry, "on_file_change", mode, Mode.APPEND);
  }

  private static void requireMode(Yaml entry, String key, Mode mode, Mode needed) {
    if (mode != needed && entry.find(key).isPresent()) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG,
              "'%s' has a meaning only with mode: %s.",
              key,
              needed.name().toLowerCase(Locale.ROOT))
          .at(entry.get(key).location())
          .withHint("Set that mode, or remove '" + key + "'.")
          .toException();
    }
  }

  private static Setting type(Yaml column) {
    if (column.isNull() || (column.text().contains("(") && !column.text().contains(")"))) {
      throw column
          .invalid("a type")
          .withHint("A type with a comma needs quotes, as in \"decimal(12,2)\".")
          .toException();
    }
    return Setting.of(column);
  }

  private static @Nullable Setting optional(Yaml entry, String key) {
    return entry.find(key).map(Setting::of).orElse(null);
  }

  private static List<Setting> list(Yaml entry, String key) {
    return entry.get(key).oneOrMore().stream().map(Setting::of).toList();
  }

  private static List<Path> files(Path folder) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      return paths.filter(LoadDefinitions::isDefinition).sorted().toList();
    } catch (IOException | UncheckedIOException failure) {
      throw Problem.of(ErrorCode.UNREADABLE_FILE, "The folder cannot be read (%s).", failure)
          .at(Location.of(FOLDER))
          .toException(failure);
    }
  }

  private static boolean isDefinition(Path file) {
    String name = file.getFileName().toString();
    return !name.startsWith(".")
        && (name.endsWith(".yml") || name.endsWith(".yaml"))
        && Files.isRegularFile(file);
  }
}
