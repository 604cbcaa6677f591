package dev.weir.ops.export;

import dev.weir.base.ConnectorModule;
import dev.weir.base.Location;
import dev.weir.base.PercentEscapes;
import dev.weir.engine.Session;
import dev.weir.load.source.Access;
import dev.weir.load.source.DatabaseExport;
import dev.weir.load.source.DatabaseExport.IfExists;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.project.yaml.Yaml;
import dev.weir.run.Workspace;
import java.nio.file.Path;
import java.util.List;

/**
 * A database that a JDBC URL names.
 *
 * @param connection the keys of a load's {@code from} that say how to sign in and which driver
 * @param directory what relative paths start from
 */
public record Database(String url, Yaml connection, Path directory) {
  private static final String SQLITE = "jdbc:sqlite:";
  private static final int RETRIES = 3;

  /** The URL without its place, which may hold a password. */
  @Override
  public String toString() {
    return "the " + url.split(":", 3)[1] + " database";
  }

  /** Tells how many rows were written. */
  long write(Workspace workspace, Session session, String query, String table, IfExists ifExists) {
    ProjectSettings settings = workspace.settings();
    if (url.startsWith(SQLITE)) {
      OutputFile.at(sqliteFile(), settings.lake());
    }
    Yaml destination =
        connection
            .allowOnly(List.of("user", "password", "properties", "driver"))
            .with(Yaml.of("jdbc", url, Location.of("--to")))
            .with(Yaml.of("table", table, Location.of("--table")));
    Path scratch = settings.spillDirectory();
    Access access =
        new Access(directory, settings.options().environment(), workspace.cancellation(), RETRIES);
    ConnectorModule jdbc = ConnectorModule.named("jdbc");
    try (ConnectorModule.Scope ignored = jdbc.enter()) {
      return jdbc.service(DatabaseExport.class)
          .write(
              new DatabaseExport.Request(destination, ifExists, query, scratch), session, access);
    }
  }

  /** SQLite takes a path or a URI, and either may have options after it. */
  private Path sqliteFile() {
    String place = url.substring(SQLITE.length()).replaceFirst("(?s)\\?.*", "");
    if (place.startsWith("file:")) {
      String path = place.replaceFirst("^file:(//localhost)?", "").replaceFirst("(?s)#.*", "");
      place = PercentEscapes.decoded(path);
    }
    return directory.resolve(place);
  }
}
