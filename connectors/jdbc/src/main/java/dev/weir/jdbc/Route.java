package dev.weir.jdbc;

import com.microsoft.sqlserver.jdbc.SQLServerDriver;
import dev.weir.base.ErrorCode;
import dev.weir.base.PercentEscapes;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.jdbc.dialect.Dialect;
import dev.weir.jdbc.dialect.MySql;
import dev.weir.jdbc.dialect.Postgres;
import dev.weir.jdbc.dialect.SqlServer;
import dev.weir.jdbc.dialect.Sqlite;
import dev.weir.load.source.Access;
import dev.weir.project.loads.Setting;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sqlite.JDBC;

/** The driver and the dialect that serve an endpoint, and its URL as that driver wants it. */
final class Route {
  private static final String SQLITE = "jdbc:sqlite:";
  private static final Pattern SIGN_IN =
      Pattern.compile("(jdbc:(?:postgresql|mysql|mariadb)://)([^/:@?]+)(?::([^?]*))?@(.*)");

  /**
   * This driver logs a URL that it cannot parse. A logger keeps its level only while it is held.
   */
  private static final Logger POSTGRES_LOG = Logger.getLogger("org.postgresql");

  final Dialect dialect;
  final Driver driver;
  final String url;
  final Properties properties;

  private Route(Dialect dialect, Driver driver, String url, Properties properties) {
    this.dialect = dialect;
    this.driver = driver;
    this.url = url;
    this.properties = properties;
  }

  static Route to(Endpoint endpoint, Access access) {
    Properties properties = endpoint.reveal(access);
    String url = withoutSignIn(access.reveal(endpoint.url()), properties, access);
    access.hide(url);
    String[] parts = url.split(":", 3);
    if (parts.length < 3 || !parts[0].equals("jdbc")) {
      throw invalid(
          endpoint, "'jdbc' is not a JDBC URL.", "Write it as jdbc:postgresql://host/database.");
    }
    Route route =
        switch (parts[1]) {
          case "postgresql" -> {
            POSTGRES_LOG.setLevel(Level.OFF);
            yield new Route(new Postgres(), new org.postgresql.Driver(), url, properties);
          }
          case "mysql", "mariadb" ->
              new Route(
                  new MySql(),
                  new org.mariadb.jdbc.Driver(),
                  "jdbc:mariadb:" + parts[2],
                  properties);
          case "sqlserver" -> new Route(new SqlServer(), new SQLServerDriver(), url, properties);
          case "sqlite" ->
              new Route(new Sqlite(), new JDBC(), sqlite(parts[2], access), properties);
          default -> new Route(new Dialect(), fromJars(endpoint, url, access), url, properties);
        };
    if (!endpoint.jars().isEmpty() && route.dialect.getClass() != Dialect.class) {
      throw invalid(
          endpoint, "Weir has its own driver for jdbc:" + parts[1] + ".", "Remove 'driver'.");
    }
    access.hide(route.url);
    return route;
  }

  /**
   * These drivers do not take {@code user:password@host}, which is how most URLs are handed out.
   */
  private static String withoutSignIn(String url, Properties properties, Access access) {
    Matcher parts = SIGN_IN.matcher(url);
    if (!parts.matches()) {
      return url;
    }
    properties.putIfAbsent("user", PercentEscapes.decoded(parts.group(2)));
    if (parts.group(3) != null) {
      access.hide(PercentEscapes.decoded(parts.group(3)));
      properties.putIfAbsent("password", PercentEscapes.decoded(parts.group(3)));
    }
    return parts.group(1) + parts.group(4);
  }

  private static String sqlite(String path, Access access) {
    String scheme = path.startsWith("file:") ? "file:" : "";
    String rest = path.substring(scheme.length());
    return SQLITE + scheme + (rest.startsWith("/") ? rest : access.projectDirectory() + "/" + rest);
  }

  private static Driver fromJars(Endpoint endpoint, String url, Access access) {
    List<URL> jars = new ArrayList<>();
    try {
      for (Setting jar : endpoint.jars()) {
        Path file = access.projectDirectory().resolve(jar.text());
        if (!Files.isRegularFile(file)) {
          throw invalid(
              endpoint,
              "The driver " + jar.text() + " is not there.",
              "Mend the path. A relative one starts from the project's folder.");
        }
        jars.add(file.toUri().toURL());
      }
      ClassLoader loader =
          new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
      for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
        if (driver.acceptsURL(url)) {
          return driver;
        }
      }
    } catch (MalformedURLException | SQLException failure) {
      throw invalid(endpoint, "The driver cannot be loaded (" + failure + ").", "See 'driver'.");
    }
    throw invalid(
        endpoint,
        "No driver takes URLs that start with jdbc:" + url.split(":", 3)[1] + ".",
        "Those for postgresql, mysql, mariadb, sqlserver and sqlite are included. Name the jar of"
            + " another as 'driver'.");
  }

  private static WeirException invalid(Endpoint endpoint, String message, String hint) {
    return Problem.of(ErrorCode.INVALID_CONFIG, "%s", message)
        .at(endpoint.url().location())
        .withHint(hint)
        .toException();
  }
}
