package dev.weir.project.parse;

import dev.weir.project.macro.Macro;
import dev.weir.project.macro.Macros;
import dev.weir.project.manifest.Inventory;
import dev.weir.project.manifest.Origin;
import dev.weir.project.settings.PackageSettings;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds which macros call which from their text, so that every branch of a macro counts. */
record MacroGraph(Parsing parsing, List<PackageSettings> packages, List<Properties> described) {
  private static final Pattern CALL = Pattern.compile("(?<![\\w.])(?:(\\w++)\\.)?(\\w++)\\s*+\\(");
  private static final Pattern DISPATCHED =
      Pattern.compile(
          "\\s*(?:macro_name\\s*=\\s*)?['\"](\\w+)['\"]\\s*(?:,\\s*(?:\\w+\\s*=\\s*)?['\"](\\w+)['\"])?");

  /**
   * By id: every macro of every package, and the built-in ones that those or the given ids reach.
   */
  SortedMap<String, Inventory.MacroSource> reach(Collection<String> ids) {
    Macros macros = parsing.project().macros();
    Map<String, String> folders = new HashMap<>();
    Deque<Macro> waiting = new ArrayDeque<>();
    for (PackageSettings owner : packages) {
      folders.put(owner.name(), owner.shownAs());
      waiting.addAll(macrosOf(owner, macros));
    }
    String builtIn = "macro." + Macro.BUILT_IN_PACKAGE + ".";
    ids.stream()
        .filter(id -> id.startsWith(builtIn))
        .map(id -> macros.inPackage(Macro.BUILT_IN_PACKAGE, id.substring(builtIn.length())))
        .filter(Objects::nonNull)
        .forEach(waiting::add);
    Map<String, Properties> entries = new HashMap<>();
    described.forEach(
        entry -> entries.put("macro." + entry.packageName() + "." + entry.name(), entry));
    SortedMap<String, Inventory.MacroSource> found = new TreeMap<>();
    while (!waiting.isEmpty()) {
      Macro macro = waiting.remove();
      if (!found.containsKey(macro.id())) {
        List<Macro> called = calls(macro, macros);
        waiting.addAll(called);
        found.put(
            macro.id(),
            source(
                macro,
                called,
                folders.getOrDefault(macro.packageName(), ""),
                entries.get(macro.id())));
      }
    }
    return found;
  }

  static List<Macro> macrosOf(PackageSettings owner, Macros macros) {
    return macros.names(owner.name()).stream()
        .map(name -> Objects.requireNonNull(macros.inPackage(owner.name(), name)))
        .toList();
  }

  private Inventory.MacroSource source(
      Macro macro, List<Macro> called, String folder, @Nullable Properties entry) {
    String file = macro.location().file().substring(folder.length());
    Origin origin = new Origin(macro.location(), file, file, null);
    return new Inventory.MacroSource(
        macro.packageName(),
        macro.name(),
        entry == null ? origin : origin.describedIn(entry.packageName(), entry.file().file()),
        macro.definition().source(),
        called.stream().map(Macro::id).distinct().toList(),
        entry == null ? Yaml.of("", null, macro.location()) : entry.entry());
  }

  private List<Macro> calls(Macro caller, Macros macros) {
    String from = caller.isBuiltIn() ? packages.get(0).name() : caller.packageName();
    String text = caller.definition().bodySource();
    List<Macro> called = new ArrayList<>();
    Matcher call = CALL.matcher(text);
    while (call.find()) {
      String owner = call.group(1);
      String name = call.group(2);
      Macro macro;
      if ("adapter".equals(owner) && name.equals("dispatch")) {
        Matcher target = DISPATCHED.matcher(text).region(call.end(), text.length());
        macro =
            target.lookingAt()
                ? macros.dispatch(
                    from, target.group(1), target.group(2), parsing.project().usualEngine())
                : null;
      } else {
        macro = owner == null ? macros.visible(from, name) : macros.inPackage(owner, name);
      }
      if (macro != null) {
        called.add(macro);
      }
    }
    return called;
  }
}
