package dev.weir.project.context;

import dev.weir.base.Spelling;
import dev.weir.jinja.Globals;
import dev.weir.jinja.Renderer;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.TemplateObject;
import dev.weir.jinja.value.Undefined;
import dev.weir.project.macro.Macro;
import dev.weir.project.macro.Macros;
import dev.weir.project.refusal.NotSupported;
import dev.weir.project.template.Namespace;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The macros as one node calls them. As in dbt, each sees that node's context. */
final class MacroScope {
  private final Macros macros;
  private final String packageName;
  private final Renderer renderer;
  private final Globals globals;
  private final Set<String> used = new LinkedHashSet<>();

  MacroScope(Macros macros, String packageName, Renderer renderer, Globals globals) {
    this.macros = macros;
    this.packageName = packageName;
    this.renderer = renderer;
    this.globals = globals;
  }

  static void refuseIfPlanned(String name) {
    if (NotSupported.CONTEXT_NAMES.contains(name)) {
      throw NotSupported.feature("dbt's '" + name + "'", null);
    }
  }

  Macros macros() {
    return macros;
  }

  String packageName() {
    return packageName;
  }

  /** The ids of the macros that the node has named itself, not from within a macro. */
  List<String> used() {
    return List.copyOf(used);
  }

  Callable callable(Macro macro) {
    if (renderer.macroStack().isEmpty()) {
      used.add(macro.id());
    }
    return renderer.macro(macro.definition(), globals);
  }

  /** The object through which {@code package.macro} is called. */
  TemplateObject packageObject(String owner) {
    return new TemplateObject() {
      @Override
      public String typeName() {
        return "package";
      }

      @Override
      public Object attribute(String name) {
        return name.equals("get")
            ? Namespace.getter(key -> member(owner, key))
            : orUndefined(owner, name);
      }
    };
  }

  private @Nullable Callable member(String owner, String name) {
    Macro macro = macros.inPackage(owner, name);
    if (macro == null && owner.equals(Macro.BUILT_IN_PACKAGE)) {
      refuseIfPlanned(name);
    }
    return macro == null ? null : callable(macro);
  }

  private Object orUndefined(String owner, String name) {
    Callable member = member(owner, name);
    if (member != null) {
      return member;
    }
    String hint =
        Spelling.nearest(name, macros.names(owner))
            .map(nearest -> " Did you mean '" + nearest + "'?")
            .orElse("");
    return new Undefined("The package '" + owner + "' has no macro '" + name + "'." + hint);
  }
}
