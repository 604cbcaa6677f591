package dev.weir.project.settings;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.project.refusal.NotSupported;
import dev.weir.project.template.ValueRenderer;
import dev.weir.project.yaml.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;

/** Chooses the target. Only that one is rendered, so the others may need unset variables. */
final class Profiles {
  private static final String FILE = "profiles.yml";
  private static final String DEFAULT_TARGET = "dev";
  private static final List<String> KEYS =
      List.of(
          "type",
          "path",
          "database",
          "schema",
          "threads",
          "settings",
          "extensions",
          "config_options",
          "disable_transactions",
          "keep_open",
          "retries",
          "external_root",
          "attach");
  private static final Set<String> BUILT_IN_EXTENSIONS =
      Set.of("parquet", "json", "icu", "core_functions");

  private final ProjectOptions options;
  private final ValueRenderer renderer;

  Profiles(ProjectOptions options, ValueRenderer renderer) {
    this.options = options;
    this.renderer = renderer;
  }

  /** Reads the target. Without a profile, those of weir.yml may be chosen besides the default. */
  Target target(Optional<String> projectProfile, String projectName, Set<String> weirTargets) {
    Optional<String> named = Optional.ofNullable(options.profile()).or(() -> projectProfile);
    Optional<String> chosen = Optional.ofNullable(options.target());
    Optional<Yaml> file = nearFile().or(() -> named.flatMap(name -> homeFile()));
    if (file.isEmpty()) {
      String name = chosen.orElse(DEFAULT_TARGET);
      Set<String> known = new TreeSet<>(weirTargets);
      known.add(DEFAULT_TARGET);
      if (!known.contains(name)) {
        throw missing("target", name, known)
            .withDetails(
                List.of(
                    "To make it one that has weir.yml's general settings, put `%s: {}` under 'targets' there."
                        .formatted(name)))
            .toException();
      }
      return new Target(
          named.orElse(projectName),
          name,
          "lake",
          "lake",
          "main",
          OptionalInt.empty(),
          Map.of(),
          ".",
          List.of());
    }
    Set<String> names = file.get().entries().keySet();
    Yaml profile =
        entry(
            file.get(),
            "profile",
            named.orElse(names.size() == 1 ? names.iterator().next() : projectName));
    String name =
        chosen
            .or(() -> profile.find("target").map(renderer::render).map(Yaml::text))
            .orElse("default");
    return read(profile.key(), entry(profile.require("outputs"), "target", name));
  }

  private Optional<Yaml> nearFile() {
    Optional<Path> given =
        Optional.ofNullable(options.profilesDirectory())
            .or(
                () ->
                    options.variable("DBT_PROFILES_DIR").map(options.projectDirectory()::resolve));
    Optional<Yaml> file = fileIn(given.orElse(options.sourceDirectory()));
    if (file.isEmpty() && given.isPresent()) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "There is no %s in %s.", FILE, given.get())
          .withHint("Mend --profiles-dir or DBT_PROFILES_DIR, or leave it out.")
          .toException();
    }
    return file;
  }

  private Optional<Yaml> homeFile() {
    return options.variable("HOME").flatMap(home -> fileIn(Path.of(home, ".dbt")));
  }

  private Optional<Yaml> fileIn(Path directory) {
    Path file = directory.resolve(FILE).normalize();
    Path project = options.sourceDirectory().normalize();
    String shownAs = (file.startsWith(project) ? project.relativize(file) : file).toString();
    return Files.exists(file) ? Optional.of(Yaml.read(file, shownAs)) : Optional.empty();
  }

  private static Yaml entry(Yaml mapping, String kind, String name) {
    Location place = mapping.location();
    return mapping
        .find(name)
        .orElseThrow(() -> missing(kind, name, mapping.entries().keySet()).at(place).toException());
  }

  private static Problem missing(String kind, String name, Set<String> known) {
    return Problem.of(ErrorCode.INVALID_CONFIG, "There is no %s named '%s'.", kind, name)
        .withHint("The " + kind + "s are: " + String.join(", ", known) + ".")
        .suggesting(name, known);
  }

  private Target read(String profile, Yaml written) {
    Yaml type = renderer.render(written.require("type"));
    if (!type.text().equals("duckdb")) {
      throw Problem.of(ErrorCode.NOT_SUPPORTED, "Weir does not run '%s' targets.", type.text())
          .at(type.location())
          .withHint("Add a target with 'type: duckdb', and choose it with --target.")
          .toException();
    }
    NotSupported.checkKeys(written, NotSupported.PROFILE_KEYS);
    List<String> keys = new ArrayList<>(KEYS);
    keys.addAll(NotSupported.PROFILE_KEYS);
    Yaml output = renderer.render(written.allowOnly(keys));
    for (Yaml extension : output.get("extensions").items()) {
      String name = (extension.isMapping() ? extension.require("name") : extension).text();
      if (!BUILT_IN_EXTENSIONS.contains(name)) {
        throw NotSupported.feature("The DuckDB extension '" + name + "'", extension.location());
      }
    }
    Map<String, String> settings = new LinkedHashMap<>();
    for (String section : List.of("config_options", "settings")) {
      output.get(section).entries().forEach((key, value) -> settings.put(key, value.text()));
    }
    String path = output.find("path").map(Yaml::text).orElse(":memory:");
    return new Target(
        profile,
        written.key(),
        path,
        database(path, output),
        output.find("schema").map(Yaml::text).orElse("main"),
        output.find("threads").map(Profiles::threads).orElse(OptionalInt.empty()),
        settings,
        output.find("external_root").map(Yaml::text).orElse("."),
        output.get("attach").items().stream().map(Profiles::attachment).toList());
  }

  private static String attachment(Yaml entry) {
    NotSupported.checkKeys(entry, List.of("secret", "options", "is_ducklake"));
    entry.allowOnly(List.of("path", "alias", "type", "read_only"));
    Yaml path = entry.require("path");
    boolean otherType =
        entry.find("type").filter(type -> !type.text().equalsIgnoreCase("duckdb")).isPresent();
    if (otherType || path.text().matches("\\w{2,}:.*")) {
      throw NotSupported.feature("Attaching anything but a local DuckDB file", path.location());
    }
    return "attach if not exists "
        + Sql.literal(path.text())
        + entry
            .find("alias")
            .map(alias -> " as " + Sql.identifier(Sql.unquoted(alias.text())))
            .orElse("")
        + (entry.find("read_only").map(Yaml::flag).orElse(false) ? Target.READ_ONLY : "");
  }

  /** As in dbt-duckdb, the database is named after its file. */
  private static String database(String path, Yaml output) {
    Yaml written = output.get("path");
    if (path.startsWith("md:") || path.startsWith("motherduck:") || path.startsWith("ducklake:")) {
      throw NotSupported.feature("A MotherDuck or DuckLake path", written.location());
    }
    String file = path.substring(path.lastIndexOf('/') + 1);
    String stem = file.lastIndexOf('.') > 0 ? file.substring(0, file.lastIndexOf('.')) : file;
    String name = path.equals(":memory:") ? "memory" : stem;
    if (name.isEmpty()) {
      throw written.invalid("the path of a file").toException();
    }
    Optional<Yaml> stated = output.find("database");
    if (stated.isPresent() && !stated.get().text().equals(name)) {
      throw stated.get().invalid("'" + name + "', to match 'path'").toException();
    }
    return name;
  }

  private static OptionalInt threads(Yaml value) {
    long count = value.wholeNumber();
    if (count < 1 || count > Integer.MAX_VALUE) {
      throw value.invalid("a count of 1 or more").toException();
    }
    return OptionalInt.of((int) count);
  }
}
