package dev.weir.ops.export;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.project.yaml.Yaml;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where an export goes, as the user has said it. Settings that do not fit together are refused.
 *
 * @param place a file or a JDBC URL
 * @param directory what relative paths start from
 * @param format null for the one that a file's name tells
 * @param connection how to sign in to a database; a null value if nothing was said
 */
public record Destination(
    String place, Path directory, @Nullable Format format, Export.Table table, Yaml connection) {
  private static final String JDBC = "jdbc:";
  private static final String DUCKDB_URL = "jdbc:duckdb:";

  public Destination {
    if (place.startsWith(JDBC) && format != null) {
      throw misfit("--format", "a database");
    }
    if (!isDatabase(place) && !connection.isNull()) {
      throw misfit("--connect", "a file");
    }
    if (!place.startsWith(JDBC) && place.matches("(?s)[\\w+]+://.*")) {
      // Only the scheme is shown, since the rest may hold a password.
      throw Problem.of(
              ErrorCode.NOT_SUPPORTED,
              "Exporting to %s:// is not supported.",
              place.substring(0, place.indexOf(':')))
          .withHint("Name a local file, or a database as in jdbc:postgresql://host/database.")
          .toException();
    }
  }

  /** Whether it is a database or a DuckDB file. Throws a problem if a file's format is in doubt. */
  public boolean hasTables() {
    return isDatabase() || Export.format(file(), fileFormat()) == Format.DUCKDB;
  }

  boolean isDatabase() {
    return isDatabase(place);
  }

  Path file() {
    return directory
        .resolve(place.startsWith(DUCKDB_URL) ? place.substring(DUCKDB_URL.length()) : place)
        .normalize();
  }

  @Nullable Format fileFormat() {
    return place.startsWith(DUCKDB_URL) ? Format.DUCKDB : format;
  }

  /** Leaves the place out, since it may hold a password. */
  @Override
  public String toString() {
    return isDatabase() ? "a database" : "a file";
  }

  private static boolean isDatabase(String place) {
    return place.startsWith(JDBC) && !place.startsWith(DUCKDB_URL);
  }

  private static WeirException misfit(String setting, String destination) {
    return Problem.of(ErrorCode.INVALID_ARGUMENT, "%s does not apply to %s.", setting, destination)
        .withHint("Leave it out.")
        .toException();
  }
}
