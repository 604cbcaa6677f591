package dev.weir.model.external;

import dev.weir.base.Sql;
import dev.weir.project.manifest.Config;
import dev.weir.project.manifest.Model;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Where and how an external model is written and read, by dbt-duckdb's rules.
 *
 * @param location a file, or the folder of partitioned output
 * @param options those of DuckDB's COPY, each as SQL, by its name in lower case
 * @param readOptions the named arguments of the function that reads the files, as SQL
 */
record ExternalFiles(
    String location, String format, Map<String, String> options, List<String> readOptions) {
  private static final List<String> FORMATS = List.of("csv", "parquet", "json");
  private static final Set<String> TEXT_OPTIONS = Set.of("delimiter", "quote", "escape", "null");
  private static final String PARTITION_BY = "partition_by";

  /**
   * @param render gives the text of a value, which may be a template
   */
  static ExternalFiles of(Model model, String root, Function<Yaml, String> render) {
    Config config = model.config();
    Map<String, String> options = new TreeMap<>();
    config
        .find("options")
        .map(Yaml::entries)
        .orElse(Map.of())
        .forEach(
            (name, value) ->
                options.put(name.toLowerCase(Locale.ROOT), option(name, value, render)));
    config
        .find("delimiter")
        .ifPresent(value -> options.put("delimiter", option("delimiter", value, render)));
    Optional<Yaml> named =
        config.find("format").or(() -> config.find("options").flatMap(all -> all.find("format")));
    Optional<String> given = named.map(value -> format(value, render));
    String usual = root + "/" + model.relation().name();
    String location =
        config
            .find("location")
            .map(render)
            .orElse(
                options.containsKey(PARTITION_BY) ? usual : usual + "." + given.orElse("parquet"));
    String format =
        given
            .or(() -> formatOf(location))
            .orElse(options.containsKey("delimiter") ? "csv" : "parquet");
    options.put("format", format);
    List<String> readOptions = new ArrayList<>();
    config
        .find(format + "_read_options")
        .map(Yaml::entries)
        .orElse(Map.of())
        .forEach((name, value) -> readOptions.add(Sql.identifier(name) + " = " + value(value)));
    return new ExternalFiles(location, format, options, readOptions);
  }

  /** The statement that writes a query's rows. */
  String copy(String query) {
    String list =
        options.entrySet().stream()
            .map(option -> option.getKey() + " " + option.getValue())
            .collect(Collectors.joining(", "));
    return "copy %s to %s (%s)".formatted(Sql.enclosed(query), Sql.literal(location), list);
  }

  boolean isFolder() {
    return options.containsKey(PARTITION_BY)
        || options.containsKey("file_size_bytes")
        || !Set.of("false", "0")
            .contains(options.getOrDefault("per_thread_output", "0").toLowerCase(Locale.ROOT));
  }

  /** The path or the glob of all the files. */
  String pattern() {
    if (!isFolder()) {
      return location;
    }
    String columns = options.get(PARTITION_BY);
    int depth = columns == null ? 0 : columns.split(",", -1).length;
    return location + "/*".repeat(depth) + "/*." + format + "*";
  }

  /** The query that reads the files. */
  String query() {
    List<String> arguments = new ArrayList<>(List.of(Sql.literal(pattern())));
    arguments.addAll(readOptions);
    return "select * from read_%s(%s)".formatted(format, String.join(", ", arguments));
  }

  private static String option(String name, Yaml value, Function<Yaml, String> render) {
    String text =
        value.oneOrMore().stream()
            .map(item -> item.isText() ? render.apply(item) : value(item))
            .collect(Collectors.joining(", "));
    if (TEXT_OPTIONS.contains(name.toLowerCase(Locale.ROOT))) {
      return text.length() > 1 && text.startsWith("'") ? text : Sql.literal(text);
    }
    return name.equalsIgnoreCase(PARTITION_BY) && !text.startsWith("(") ? "(" + text + ")" : text;
  }

  private static String value(Yaml value) {
    if (value.isList()) {
      return value.items().stream()
          .map(ExternalFiles::value)
          .collect(Collectors.joining(", ", "[", "]"));
    }
    if (value.isMapping()) {
      return value.entries().entrySet().stream()
          .map(entry -> Sql.literal(entry.getKey()) + ": " + value(entry.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    return value.isText() ? Sql.literal(value.text()) : String.valueOf(value.plain());
  }

  private static String format(Yaml value, Function<Yaml, String> render) {
    String format = render.apply(value).toLowerCase(Locale.ROOT);
    if (!FORMATS.contains(format)) {
      throw value.invalid("csv, parquet or json").toException();
    }
    return format;
  }

  private static Optional<String> formatOf(String location) {
    String name = location.toLowerCase(Locale.ROOT).replaceFirst("\\.(gz|zst)$", "");
    return FORMATS.stream().filter(format -> name.endsWith("." + format)).findFirst();
  }
}
