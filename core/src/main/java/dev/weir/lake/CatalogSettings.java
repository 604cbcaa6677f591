package dev.weir.lake;

import dev.weir.lake.database.DatabaseAddress;
import dev.weir.lake.database.SqliteFile;
import java.nio.file.Path;
import java.util.Map;

/**
 * A lake's catalog, as weir.yml names it. Its text holds no password.
 *
 * @param uri such as {@code jdbc:sqlite:lake/catalog.db}
 * @param login the database's {@code user} and {@code password}, where they are given
 */
public record CatalogSettings(String uri, Map<String, String> login) {
  public CatalogSettings {
    login = Map.copyOf(login);
  }

  public static CatalogSettings at(String uri) {
    return new CatalogSettings(uri, Map.of());
  }

  /** Whether it is more than a SQLite file, so that other machines may use it. */
  public boolean isShared() {
    return !uri.startsWith(SqliteFile.SCHEME);
  }

  DatabaseAddress database(Path directory) {
    return DatabaseAddress.of(uri, directory, login);
  }

  @Override
  public String toString() {
    return isShared() ? database(Path.of("")).toString() : uri;
  }
}
