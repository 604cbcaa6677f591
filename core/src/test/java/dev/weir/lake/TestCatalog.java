package dev.weir.lake;

import dev.weir.servers.RestCatalogServer;
import dev.weir.servers.Server;
import dev.weir.servers.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.UUID;

/** The kinds of catalog on which the lake's tests run. */
public enum TestCatalog {
  SQLITE,
  POSTGRESQL,
  REST;

  /** A new, empty catalog of this kind, as the URI for {@code lake.catalog}. */
  public String create() {
    return create(Path.of("target", "catalogs", UUID.randomUUID().toString()).toAbsolutePath());
  }

  private String create(Path project) {
    return switch (this) {
      case SQLITE -> "jdbc:sqlite:lake/catalog.db";
      case POSTGRESQL -> newSchema();
      case REST -> new RestCatalogServer(project).url();
    };
  }

  /** Gives a project a new catalog, in its weir.yml. */
  public void install(Path project) {
    try {
      Files.createDirectories(project);
      Files.writeString(
          project.resolve("weir.yml"), "lake: {catalog: '" + create(project) + "'}\n");
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static String newSchema() {
    Source database = Server.sharedPostgres().first();
    String schema = "lake_" + UUID.randomUUID().toString().substring(0, 8);
    try {
      database.run("create schema " + schema);
    } catch (SQLException failure) {
      throw new IllegalStateException(failure);
    }
    return "%s?currentSchema=%s&user=%s&password=%s"
        .formatted(database.url(), schema, database.user(), database.password());
  }
}
