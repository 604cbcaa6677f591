package dev.weir.project.context;

import dev.weir.base.Location;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@code ref()} or {@code source()}.
 *
 * @param qualifier the source's name, or the package if a {@code ref()} names one
 */
public record Reference(Kind kind, @Nullable String qualifier, String name, Location location) {
  /** The function that was called. */
  public enum Kind {
    REF,
    SOURCE
  }

  /** The call as a template writes it. */
  public String call() {
    String arguments = qualifier == null ? name : qualifier + "', '" + name;
    return (kind == Kind.REF ? "ref('" : "source('") + arguments + "')";
  }
}
