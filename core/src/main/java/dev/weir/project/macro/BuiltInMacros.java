package dev.weir.project.macro;

import dev.weir.jinja.Definition;
import dev.weir.project.template.Templates;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The macros that dbt itself provides. A file is read once those before it lack a name. */
final class BuiltInMacros {
  private static final List<String> FILES = List.of("names.sql", "tests.sql", "models.sql");

  private final Iterator<String> unread = FILES.iterator();
  private final Map<String, Macro> macros = new ConcurrentHashMap<>();

  @Nullable Macro find(String name) {
    Macro macro = macros.get(name);
    return macro != null ? macro : readUntil(name);
  }

  synchronized Set<String> names() {
    unread.forEachRemaining(this::read);
    return macros.keySet();
  }

  private synchronized @Nullable Macro readUntil(String name) {
    while (!macros.containsKey(name) && unread.hasNext()) {
      read(unread.next());
    }
    return macros.get(name);
  }

  private void read(String file) {
    try (InputStream stream = BuiltInMacros.class.getResourceAsStream(file)) {
      String text =
          new String(Objects.requireNonNull(stream, file).readAllBytes(), StandardCharsets.UTF_8);
      for (Definition definition :
          Definition.scan(text, Templates.BUILT_IN_PREFIX + file, Set.of("macro", "test"))) {
        Macro macro = Macro.of(Macro.BUILT_IN_PACKAGE, definition);
        macros.put(macro.name(), macro);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
