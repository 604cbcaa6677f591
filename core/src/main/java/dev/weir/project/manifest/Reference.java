package dev.weir.project.manifest;

import dev.weir.base.Location;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@code ref()}, {@code source()} or {@code metric()}.
 *
 * @param qualifier the source's name, or the package if the call names one
 */
public record Reference(
    Kind kind,
    @Nullable String qualifier,
    String name,
    @Nullable String version,
    Location location) {
  /** The function that was called. */
  public enum Kind {
    REF,
    SOURCE,
    METRIC
  }

  /** A call that names no version. */
  public Reference(Kind kind, @Nullable String qualifier, String name, Location location) {
    this(kind, qualifier, name, null, location);
  }

  /** The call as a template writes it. */
  public String call() {
    return kind.name().toLowerCase(Locale.ROOT)
        + "('"
        + (qualifier == null ? name : qualifier + "', '" + name)
        + (version == null ? "')" : "', version='" + version + "')");
  }
}
