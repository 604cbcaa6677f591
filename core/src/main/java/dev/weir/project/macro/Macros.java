package dev.weir.project.macro;

import dev.weir.jinja.Definition;
import dev.weir.project.files.PackageFiles;
import dev.weir.project.files.ProjectFile;
import dev.weir.project.refusal.Duplicates;
import dev.weir.project.refusal.NotSupported;
import dev.weir.project.settings.PackageSettings;
import dev.weir.project.template.Templates;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Every macro that a project can call, indexed once for all nodes. Threads may share it. */
public final class Macros {
  private static final Set<String> TAGS = Set.of("macro", "test", "materialization");
  private static final List<String> DISPATCH_PREFIXES = List.of("duckdb__", "default__");

  private final String root;
  private final Map<String, Map<String, Macro>> packages = new HashMap<>();
  private final Map<String, List<String>> searchOrders = new HashMap<>();
  private final Set<String> materializations = new HashSet<>();
  private final BuiltInMacros builtIn = new BuiltInMacros();

  /** Reads the macros of the packages, the project's first. */
  public Macros(List<PackageFiles> all) {
    PackageSettings project = all.get(0).owner();
    root = project.name();
    for (Yaml entry : project.content().get("dispatch").items()) {
      entry.allowOnly(List.of("macro_namespace", "search_order"));
      searchOrders.put(
          entry.require("macro_namespace").text(), entry.require("search_order").texts());
    }
    for (PackageFiles files : all) {
      List<String> folders = new ArrayList<>(files.owner().macroPaths());
      files.owner().testPaths().forEach(folder -> folders.add(folder + "/generic"));
      Map<String, Macro> own = new HashMap<>();
      packages.put(files.owner().name(), own);
      files.find(folders, ".sql").forEach(file -> read(file, own));
    }
  }

  private void read(ProjectFile file, Map<String, Macro> own) {
    for (Definition definition :
        Templates.at(
            file.location(), () -> Definition.scan(file.read(), file.location().file(), TAGS))) {
      Macro macro = Macro.of(file.owner().name(), definition);
      if (macro.packageName().equals(root)) {
        // Syntax errors show at once in the project's macros. A package's are parsed when called.
        Templates.at(file.location(), definition::body);
        checkOverride(macro);
      }
      if (definition.tag().equals("materialization")) {
        materializations.add(macro.name());
        continue;
      }
      Macro earlier = own.putIfAbsent(macro.name(), macro);
      if (earlier != null) {
        throw Duplicates.of(
            "The macro '" + macro.name() + "'", macro.location(), earlier.location());
      }
    }
  }

  private static void checkOverride(Macro macro) {
    String name = macro.name();
    boolean replacesWriting;
    if (macro.definition().tag().equals("materialization")) {
      Object adapter = macro.definition().options().getOrDefault("adapter", "default");
      replacesWriting =
          List.of("table", "view", "seed", "test").contains(name)
              && DISPATCH_PREFIXES.contains(adapter + "__");
    } else {
      String prefix = DISPATCH_PREFIXES.stream().filter(name::startsWith).findFirst().orElse("");
      replacesWriting = NotSupported.OVERRIDES.contains(name.substring(prefix.length()));
    }
    if (replacesWriting) {
      String what = "Overriding the " + macro.definition().tag() + " '" + name + "'";
      throw NotSupported.feature(what, macro.location());
    }
  }

  public boolean isPackage(String name) {
    return packages.containsKey(name) || name.equals(Macro.BUILT_IN_PACKAGE);
  }

  public boolean definesMaterialization(String name) {
    return materializations.contains(name);
  }

  /** What {@code package.name} means. */
  public @Nullable Macro inPackage(String packageName, String name) {
    return packageName.equals(Macro.BUILT_IN_PACKAGE)
        ? builtIn.find(name)
        : packages.getOrDefault(packageName, Map.of()).get(name);
  }

  /** A macro of a node's own package, or else of the project. These beat even {@code ref}. */
  public @Nullable Macro written(String nodePackage, String name) {
    Macro own = inPackage(nodePackage, name);
    return own != null ? own : inPackage(root, name);
  }

  /** What a bare name means to a node: a {@link #written} macro, or else a built-in one. */
  public @Nullable Macro visible(String nodePackage, String name) {
    Macro written = written(nodePackage, name);
    return written != null ? written : builtIn.find(name);
  }

  /** What {@code adapter.dispatch} finds: in each package in turn, DuckDB's form or the default. */
  public @Nullable Macro dispatch(String nodePackage, String name, @Nullable String namespace) {
    List<String> order = namespace == null ? null : searchOrders.get(namespace);
    if (order == null && namespace != null && isPackage(namespace)) {
      order = List.of(root, namespace);
    }
    for (String searched : order != null ? order : List.of(nodePackage)) {
      for (String prefix : DISPATCH_PREFIXES) {
        Macro macro =
            order != null ? inPackage(searched, prefix + name) : visible(searched, prefix + name);
        if (macro != null) {
          return macro;
        }
      }
    }
    return null;
  }

  /** The names of one package's macros. */
  public Set<String> names(String packageName) {
    return packageName.equals(Macro.BUILT_IN_PACKAGE)
        ? builtIn.names()
        : packages.getOrDefault(packageName, Map.of()).keySet();
  }

  /** The bare names that a node may use: macros and packages. */
  public Set<String> visibleNames(String nodePackage) {
    Set<String> names = new TreeSet<>(packages.keySet());
    List.of(nodePackage, root, Macro.BUILT_IN_PACKAGE).forEach(each -> names.addAll(names(each)));
    return names;
  }
}
