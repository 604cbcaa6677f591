package dev.weir.jdbc;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.jdbc.dialect.ColumnFacts;
import dev.weir.jdbc.dialect.Dialect;
import dev.weir.jdbc.dialect.Dialect.Use;
import dev.weir.load.source.Access;
import dev.weir.load.source.TransientFault;
import java.security.cert.CertificateException;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** A connection with one transaction, whose errors are problems. Closing it rolls back. */
public final class Database implements AutoCloseable {
  private static final String CONNECTING =
      "See that the database is up, and that 'jdbc', 'user' and 'password' are right.";
  private static final String TRUSTING =
      "Name the authority of the server's certificate in 'properties': as sslrootcert for"
          + " PostgreSQL, serverSslCert for MySQL, or trustStore for SQL Server. One that SQL Server"
          + " has made for itself needs trustServerCertificate: true, which checks nothing.";
  private static final String QUERYING = "See the table or query, and the user's rights to it.";

  private final Connection connection;
  private final Dialect dialect;
  private final Access access;
  private final Location location;

  /** Something done over the connection. */
  public interface Work<T> {
    T on(Connection connection) throws SQLException;
  }

  private Database(Connection connection, Dialect dialect, Access access, Location location) {
    this.connection = connection;
    this.dialect = dialect;
    this.access = access;
    this.location = location;
  }

  public static Database open(Endpoint endpoint, Access access, Use use) {
    Route route = Route.to(endpoint, access);
    Location location = endpoint.url().location();
    Properties properties = route.dialect.defaults(use);
    properties.putAll(route.properties);
    Database database = null;
    try {
      Connection connection = route.dialect.connect(route.driver, route.url, properties);
      if (connection == null) {
        throw new SQLException("Its driver cannot make sense of the URL");
      }
      database = new Database(connection, route.dialect, access, location);
      access.cancellation().onRequest(database::abort);
      route.dialect.begin(connection, use);
      return database;
    } catch (SQLException | RuntimeException failure) {
      if (database != null) {
        database.close();
      }
      boolean passes = failure instanceof SQLException error && route.dialect.isTransient(error);
      boolean untrusted = ExceptionUtils.indexOfType(failure, CertificateException.class) >= 0;
      throw fault(
          passes && !untrusted,
          ErrorCode.INVALID_CONFIG,
          "Cannot connect",
          failure,
          location,
          untrusted ? TRUSTING : CONNECTING);
    }
  }

  public Dialect dialect() {
    return dialect;
  }

  public <T> T run(Work<T> work) {
    try {
      return work.on(connection);
    } catch (SQLException failure) {
      access.cancellation().check();
      boolean passes = dialect.isTransient(failure);
      throw fault(
          passes,
          ErrorCode.SQL_ERROR,
          "The database says",
          failure,
          location,
          passes ? CONNECTING : dialect.remedy(failure).orElse(QUERYING));
    }
  }

  public void execute(String sql) {
    run(
        open -> {
          try (Statement statement = open.createStatement()) {
            return statement.execute(sql);
          }
        });
  }

  public void commit() {
    run(
        open -> {
          open.commit();
          return true;
        });
  }

  /** The columns of what may follow {@code from}. No row is read. */
  public List<ColumnFacts> describe(String relation) {
    return run(
        open -> {
          try (Statement statement = open.createStatement();
              ResultSet none =
                  statement.executeQuery("select * from " + relation + " where 1 = 0")) {
            return ColumnFacts.of(none.getMetaData());
          } catch (RuntimeException unknownType) {
            // The rest of the reply is unread, so the connection is of no more use.
            abort();
            throw Problem.of(
                    ErrorCode.NOT_SUPPORTED,
                    "The driver cannot describe a column (%s).",
                    unknownType)
                .at(location)
                .withHint(
                    "It may not know the type, such as MySQL's vector. Load a 'query' that casts"
                        + " that column to text, or leaves it out.")
                .toException();
          }
        });
  }

  public String quote(String name) {
    String mark = run(open -> open.getMetaData().getIdentifierQuoteString()).strip();
    return mark.isEmpty() ? name : mark + name.replace(mark, mark + mark) + mark;
  }

  /** The driver's exception is no cause of the problem, since it may quote a password. */
  private static WeirException fault(
      boolean passes,
      ErrorCode lasting,
      String opening,
      Exception failure,
      Location location,
      String hint) {
    Problem problem =
        Problem.of(passes ? ErrorCode.NETWORK_ERROR : lasting, "%s: %s", opening, message(failure))
            .at(location)
            .withHint(hint);
    return passes ? new TransientFault(problem, null) : problem.toException();
  }

  /** A batch's own message repeats a whole statement, and the reason is in the next. */
  private static @Nullable String message(Exception failure) {
    return failure instanceof BatchUpdateException batch && batch.getNextException() != null
        ? batch.getNextException().getMessage()
        : failure.getMessage();
  }

  private void abort() {
    try {
      dialect.abort(connection);
    } catch (SQLException unsupported) {
      // Then the work ends at its next row.
    }
  }

  @Override
  public void close() {
    try (connection) {
      dialect.beforeClosing(connection);
    } catch (SQLException lost) {
      // A database rolls back the transaction of a connection that it has lost.
    }
  }
}
