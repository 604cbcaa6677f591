package dev.weir.server.privacy;

import dev.weir.base.RelationName;
import dev.weir.project.manifest.Hook;
import dev.weir.project.manifest.Inventory;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.SqlNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The nodes that may read a relation by its name, with no {@code ref()} or {@code source()} that
 * would make it their parent. A column or a CTE of the same name counts too, which only hides more.
 */
final class Mentions {
  private static final Pattern NAME =
      Pattern.compile("(?iU)(?:\\.|\\b(?:from|join)\\s+)(?:[\"`]([^\"`\\n]+)[\"`]|(\\w+))");

  private final Map<String, Set<String>> nodesByName = new HashMap<>();

  Mentions(Manifest manifest) {
    Map<String, Inventory.MacroSource> macros = manifest.macros();
    Map<String, Set<String>> inMacros = new HashMap<>();
    for (SqlNode node : manifest.nodes(SqlNode.class)) {
      Set<String> names = names(node.code().raw());
      for (Hook.When when : Hook.When.values()) {
        node.config().hooks(when).forEach(hook -> names.addAll(names(hook.sql())));
      }
      Set<String> called = new HashSet<>(node.macros());
      Deque<String> waiting = new ArrayDeque<>(called);
      while (!waiting.isEmpty()) {
        String id = waiting.pop();
        Inventory.MacroSource macro = macros.get(id);
        if (macro != null) {
          names.addAll(inMacros.computeIfAbsent(id, any -> names(macro.text())));
          macro.calls().stream().filter(called::add).forEach(waiting::add);
        }
      }
      names.forEach(
          name -> nodesByName.computeIfAbsent(name, any -> new HashSet<>()).add(node.id()));
    }
  }

  /** The ids of the nodes whose SQL, hooks or macros have the name. */
  Set<String> of(RelationName relation) {
    return nodesByName.getOrDefault(relation.name().toLowerCase(Locale.ROOT), Set.of());
  }

  private static Set<String> names(String template) {
    Set<String> names = new HashSet<>();
    NAME.matcher(template)
        .results()
        .map(found -> Objects.requireNonNullElse(found.group(1), found.group(2)))
        .forEach(name -> names.add(name.toLowerCase(Locale.ROOT)));
    return names;
  }
}
