package dev.weir.project.parse;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.project.files.ProjectFile;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.Pii;
import dev.weir.project.manifest.Config;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.NodeEngines;
import dev.weir.project.manifest.Origin;
import dev.weir.project.manifest.Reference;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.manifest.Source;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Parses the tables of sources, gives each load its table, and declares those that need it. */
final class Sources {
  private final Parsing parsing;
  private final Map<String, LoadDefinition> unplaced = new LinkedHashMap<>();
  private final Map<Yaml, Yaml> declarations = new HashMap<>();
  private final List<Draft> drafts = new ArrayList<>();

  private Sources(Parsing parsing) {
    this.parsing = parsing;
  }

  /** The tables and their tests. The project's own sources must come first. */
  static List<Draft> parse(Parsing parsing, List<Properties> declared, List<LoadDefinition> loads) {
    Sources sources = new Sources(parsing);
    loads.forEach(load -> sources.unplaced.put(load.name(), load));
    for (Properties source : declared) {
      for (Yaml table : source.entry().get("tables").items()) {
        sources.add(source, new Properties(source.file(), table));
      }
    }
    for (LoadDefinition load : List.copyOf(sources.unplaced.values())) {
      Properties source =
          declared.stream()
              .filter(each -> each.name().equals(load.sourceName()))
              .findFirst()
              .orElseGet(() -> sources.implied(load, load.sourceName()));
      sources.add(source, sources.implied(load, load.tableName()));
      if (sources.unplaced.containsKey(load.name())) {
        throw Problem.of(ErrorCode.INVALID_CONFIG, "The source '%s' is disabled.", load.name())
            .at(load.location())
            .withHint("Enable the source, or remove the load that fills it.")
            .toException();
      }
    }
    return sources.drafts;
  }

  /** The entry that a load stands in for. */
  private Properties implied(LoadDefinition load, String name) {
    String file = load.location().file();
    String path = file.substring(file.indexOf('/') + 1);
    return new Properties(
        new ProjectFile(parsing.project().settings().root(), file, path),
        Yaml.of("", Map.of("name", name), load.location()));
  }

  private void add(Properties source, Properties table) {
    Definition node = define(source, table);
    Yaml declaration = declarations.computeIfAbsent(source.entry(), entry -> declaration(source));
    boolean enabled = node.config().isEnabled();
    Optional<LoadDefinition> load =
        Optional.ofNullable(enabled ? unplaced.remove(source.name() + "." + table.name()) : null)
            .map(found -> found.taggedBy(Pii.inConfig(node.config().findOrMeta("pii"))));
    drafts.add(
        new Draft(
            ResourceType.SOURCE,
            node,
            "",
            List.of(),
            links ->
                new Source(
                    node,
                    declaration,
                    load,
                    SourceFreshness.of(node),
                    ExternalLocations.of(node))));
    if (enabled) {
      Reference self =
          new Reference(
              Reference.Kind.SOURCE, source.name(), table.name(), node.origin().location());
      // As in dbt, tests take the tags that stand beside a config, and not those in it.
      List<String> tags = new ArrayList<>(source.entry().get("tags").texts());
      tags.addAll(table.entry().get("tags").texts());
      drafts.addAll(new GenericTests(parsing, table, node, self).parse(tags));
    }
  }

  private Yaml declaration(Properties source) {
    Yaml entry = source.entry();
    String description = parsing.docs().description(entry, source.packageName());
    return entry.with(Yaml.of("description", description, entry.location()));
  }

  private Definition define(Properties source, Properties table) {
    String owner = source.packageName();
    List<String> fqn = new ArrayList<>(List.of(owner));
    fqn.addAll(source.file().folders());
    fqn.addAll(List.of(source.name(), table.name()));
    List<Map<String, Yaml>> levels = new ArrayList<>(Properties.levelsOf(source.entry()));
    levels.addAll(Properties.levelsOf(table.entry()));
    gatherTags(levels, table.entry().location());
    levels.add(SourceFreshness.level(source.entry(), table.entry()));
    Optional.ofNullable(unplaced.get(source.name() + "." + table.name()))
        .ifPresent(load -> levels.add(load.engine()));
    Config config = parsing.configs().merge(ResourceType.SOURCE, fqn, levels);
    NodeEngines.check(ResourceType.SOURCE, config);
    ProjectSettings settings = parsing.project().settings();
    String file = table.file().file();
    return table.describe(
        Definition.plain(
            String.join(".", ResourceType.SOURCE.word(), owner, source.name(), table.name()),
            table.name(),
            fqn,
            new Origin(table.entry().location(), file, file, null),
            parsing
                .project()
                .address(
                    text(source, "database", settings.target().database()),
                    text(source, "schema", source.name()),
                    text(table, "identifier", table.name())),
            config),
        parsing.docs());
  }

  /** As in dbt, the tags of a source and of its table are one sorted set. */
  private static void gatherTags(List<Map<String, Yaml>> levels, Location place) {
    Set<String> tags = new TreeSet<>();
    levels.replaceAll(
        level -> {
          Map<String, Yaml> rest = new LinkedHashMap<>(level);
          Optional.ofNullable(rest.remove("tags")).ifPresent(own -> tags.addAll(own.texts()));
          return rest;
        });
    levels.add(Map.of("tags", Yaml.of("tags", tags, place)));
  }

  private static String text(Properties properties, String key, String fallback) {
    return properties
        .entry()
        .find(key)
        .map(Yaml::text)
        .filter(text -> !text.isEmpty())
        .orElse(fallback);
  }
}
