package dev.weir.jinja.library;

import dev.weir.jinja.value.TemplateObject;
import java.time.Clock;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The modules by name. It is cheap to make, and may be shared between threads. */
public final class Modules implements TemplateObject {
  private final Clock clock;
  private final Map<String, Object> loaded = new ConcurrentHashMap<>();

  private Modules(Clock clock) {
    this.clock = clock;
  }

  /** The clock gives the present. Local time is UTC, so that no output depends on the machine. */
  public static Modules create(Clock clock) {
    return new Modules(clock);
  }

  @Override
  public @Nullable Object attribute(String name) {
    return loaded.computeIfAbsent(name, this::load);
  }

  private @Nullable Object load(String name) {
    return switch (name) {
      case "re" -> new RegexModule();
      case "datetime" -> new DateTimeModule(clock);
      case "pytz" -> new PytzModule();
      case "itertools" -> new Itertools();
      default -> null;
    };
  }

  @Override
  public String typeName() {
    return "modules";
  }
}
