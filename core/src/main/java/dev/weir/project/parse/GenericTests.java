package dev.weir.project.parse;

import dev.weir.base.Location;
import dev.weir.base.Sql;
import dev.weir.project.context.NodeContext;
import dev.weir.project.context.ParsePhase;
import dev.weir.project.context.TestCall;
import dev.weir.project.macro.Macro;
import dev.weir.project.macro.Macros;
import dev.weir.project.manifest.Code;
import dev.weir.project.manifest.Config;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.NodeEngines;
import dev.weir.project.manifest.Origin;
import dev.weir.project.manifest.Reference;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.template.ValueRenderer;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Parses the generic tests that a properties file gives one model, seed or source table.
 *
 * @param self how a test names the tested node
 */
record GenericTests(Parsing parsing, Properties properties, Definition tested, Reference self) {
  /** Each test takes the given tags besides its own and its column's. */
  List<Draft> parse(List<String> inherited) {
    Yaml entry = properties.entry();
    List<Draft> drafts = new ArrayList<>();
    for (Yaml column : entry.get("columns").items()) {
      List<String> tags = new ArrayList<>(inherited);
      tags.addAll(Properties.configOf(column).tags());
      String name = column.require("name").text();
      boolean quoted =
          column.find("quote").or(() -> entry.find("quote_columns")).map(Yaml::flag).orElse(false);
      for (Yaml item : Properties.testsOf(column).items()) {
        drafts.add(parse(item, quoted ? Sql.identifier(name) : name, tags));
      }
    }
    Properties.testsOf(entry).items().forEach(item -> drafts.add(parse(item, null, inherited)));
    return drafts;
  }

  private Draft parse(Yaml item, @Nullable String column, List<String> tags) {
    Location place = item.location();
    String owner = properties.packageName();
    TestEntry entry = TestEntry.of(item, column);
    TestNames names = TestNames.of(entry, self);
    DataTest.Generic generic =
        new DataTest.Generic(
            entry.bareName(), entry.namespace(), arguments(entry, place), tested.id(), column);
    List<Map<String, Yaml>> levels = new ArrayList<>(levels(entry, names, tags, place));
    List<String> fqn = fqn(names);
    Definition first =
        new Definition(
            names.id(owner, generic),
            names.name(),
            fqn,
            new Origin(
                place, properties.file().file(), names.brief().replace('/', '_') + ".sql", null),
            parsing.project().defaultAddress(names.brief()),
            parsing.configs().merge(ResourceType.TEST, fqn, levels),
            parsing.docs().description(entry.about(), owner),
            List.of(),
            entry.about(),
            Optional.empty());
    Config config = first.config();
    ResourceType testedType =
        self.kind() == Reference.Kind.SOURCE ? ResourceType.SOURCE : ResourceType.TEST;
    ParsePhase phase =
        NodeEngines.named(ResourceType.TEST, config).isPresent()
            ? parsing.phase(ResourceType.TEST, config)
            : parsing.phase(testedType, tested.config());
    List<String> macros = config.isEnabled() ? learn(generic, first, phase) : List.of();
    if (!phase.configCalls().isEmpty()) {
      // What the macro sets are defaults, which the properties file overrides.
      levels.addAll(0, phase.configCalls());
      config = parsing.configs().merge(ResourceType.TEST, fqn, levels);
    }
    Definition node = parsing.settle(ResourceType.TEST, first.with(config));
    String prefix = entry.namespace() == null ? "" : entry.namespace() + ".";
    String raw = "{{ " + prefix + "test_" + entry.bareName() + "(**_dbt_generic_test_kwargs) }}";
    return new Draft(
        ResourceType.TEST,
        node,
        raw,
        phase.references(),
        links ->
            TypedNodes.test(
                node,
                new Code(raw, links.parents(), macros, phase.references()),
                Optional.of(generic)));
  }

  /** Tells the phase what the test names and configures, and gives the ids of its macros. */
  private List<String> learn(DataTest.Generic generic, Definition node, ParsePhase phase) {
    Macros macros = parsing.project().macros();
    TestCall call = new TestCall(generic, node.packageName(), macros);
    NodeContext context = parsing.context(ResourceType.TEST, node, phase);
    Macro body =
        macros.dispatch(
            node.packageName(), call.macro().name(), Macro.BUILT_IN_PACKAGE, phase.engine());
    if (!call.macro().isBuiltIn() || body == null || !body.isBuiltIn()) {
      call.sql(context);
      return Stream.concat(Stream.of(call.macro().id()), context.usedMacros().stream())
          .distinct()
          .toList();
    }
    // Most tests are the built-in ones, which name no node and set no config. They need not run.
    List<String> valid = new ArrayList<>(call.macro().definition().parameters());
    valid.addAll(TestEntry.LOOSE_CONFIGS);
    valid.addAll(List.of("arguments", "config", "name", "description"));
    generic.arguments().allowOnly(valid);
    for (String parameter : call.macro().definition().parameters()) {
      if (!parameter.equals("quote")) {
        generic.arguments().require(parameter);
      }
    }
    call.evaluateOtherArguments(context);
    phase.relation(self);
    // dbt does not render these two when it parses, so it records no more than their own macro.
    if (List.of("test_not_null", "test_unique").contains(call.macro().name())) {
      return List.of(call.macro().id());
    }
    return List.of(
        call.macro().id(),
        Objects.requireNonNull(macros.visible(node.packageName(), "get_where_subquery")).id());
  }

  private Yaml arguments(TestEntry entry, Location place) {
    Map<String, Yaml> arguments = new LinkedHashMap<>(entry.arguments());
    String model = "{{ get_where_subquery(" + self.call() + ") }}";
    arguments.put(TestCall.MODEL, Yaml.of(TestCall.MODEL, model, place));
    return Yaml.mapping("arguments", arguments, place);
  }

  private List<Map<String, Yaml>> levels(
      TestEntry entry, TestNames names, List<String> tags, Location place) {
    Map<String, Yaml> implied = new LinkedHashMap<>();
    if (!tags.isEmpty()) {
      implied.put("tags", Yaml.of("tags", tags, place));
    }
    if (!names.brief().equals(names.name())) {
      implied.put("alias", Yaml.of("alias", names.brief(), place));
    }
    ValueRenderer renderer = new ValueRenderer(parsing.project().base(properties.packageName()));
    return List.of(
        implied, renderer.render(Yaml.mapping("config", entry.config(), place)).entries());
  }

  /** dbt leaves out the first folder of the file, whatever the resource path is. */
  private List<String> fqn(TestNames names) {
    List<String> fqn = new ArrayList<>(List.of(properties.file().file().split("/", -1)));
    fqn.remove(fqn.size() - 1);
    if (!fqn.isEmpty()) {
      fqn.remove(0);
    }
    fqn.add(0, properties.packageName());
    fqn.add(names.name());
    return fqn;
  }
}
