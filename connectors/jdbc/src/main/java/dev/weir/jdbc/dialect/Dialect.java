package dev.weir.jdbc.dialect;

import static dev.weir.jdbc.dialect.SourceColumn.BYTES;
import static dev.weir.jdbc.dialect.SourceColumn.STRING;
import static dev.weir.jdbc.dialect.SourceColumn.utf8;

import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.jdbc.dialect.SourceColumn.Getter;
import dev.weir.load.source.Spool;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A database as JDBC 4.2 describes it. Those that Weir knows override what they do otherwise. */
public class Dialect {
  public static final String INSTANT = "TIMESTAMP WITH TIME ZONE";
  private static final int FETCHED_ROWS = 1000;

  private static final Getter DECIMAL =
      (row, index) -> {
        BigDecimal value = row.getBigDecimal(index);
        return value == null ? null : utf8(value.toPlainString());
      };
  private static final Getter DOUBLE =
      (row, index) -> {
        double value = row.getDouble(index);
        return row.wasNull() ? null : utf8(value);
      };
  private static final Getter BOOLEAN =
      (row, index) -> {
        boolean value = row.getBoolean(index);
        return row.wasNull() ? null : utf8(value);
      };

  /** What a connection is for. */
  public enum Use {
    READING,
    WRITING
  }

  /** A query for some columns. Each value stands for a placeholder, and is one of the cursor's. */
  public record Fetch(
      String sql, List<SourceColumn> columns, List<String> values, Decoder cursor) {}

  /** The driver's settings, where the user gives no other. */
  public Properties defaults(Use use) {
    return new Properties();
  }

  /** The engine's SQL for the text of an instant in UTC, whatever the profile's time zone. */
  public static String textInUtc(String instant) {
    return "timezone('UTC', %1$s)::varchar || if(isfinite(%1$s), '+00', '')".formatted(instant);
  }

  /** Null if the driver cannot make sense of the URL. */
  public @Nullable Connection connect(Driver driver, String url, Properties properties)
      throws SQLException {
    return driver.connect(url, properties);
  }

  /** Ends the connection's work from another thread, in the database too. */
  public void abort(Connection connection) throws SQLException {
    connection.abort(Runnable::run);
  }

  /** Some drivers commit what is open when they close. */
  public void beforeClosing(Connection connection) throws SQLException {
    connection.rollback();
  }

  /** Whether two names of tables that differ only in case are two tables. */
  public boolean heedsCase(DatabaseMetaData facts) throws SQLException {
    return facts.supportsMixedCaseQuotedIdentifiers();
  }

  /** Begins the connection's one transaction. A reading one sees one state, where it can. */
  public void begin(Connection connection, Use use) throws SQLException {
    if (use == Use.READING) {
      connection.setReadOnly(true);
    }
    connection.setAutoCommit(false);
  }

  public boolean isTransient(SQLException failure) {
    return failure instanceof SQLTransientException
        || failure instanceof SQLRecoverableException
        || hasTransientState(failure);
  }

  /** The way on from an error that lasts, where the database's own words do not give it. */
  public Optional<String> remedy(SQLException failure) {
    return Optional.empty();
  }

  /** Class 08 is a failed connection, but 08004 is one that the server has turned down. */
  static boolean hasTransientState(SQLException failure) {
    String state = String.valueOf(failure.getSQLState());
    return (state.startsWith("08") && !state.equals("08004")) || state.equals("40001");
  }

  /**
   * @param quoted the column's name in SQL
   */
  public SourceColumn column(ColumnFacts facts, String quoted) {
    BiFunction<Getter, Decoder, SourceColumn> as =
        (getter, decoder) -> new SourceColumn(facts.name(), quoted, getter, decoder);
    return switch (facts.typeCode()) {
      case Types.BIT, Types.BOOLEAN -> as.apply(BOOLEAN, Decoder.typed("BOOLEAN"));
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER ->
          as.apply(STRING, Decoder.typed("INTEGER"));
      case Types.BIGINT -> as.apply(STRING, Decoder.typed("BIGINT"));
      case Types.REAL -> as.apply(DOUBLE, Decoder.typed("FLOAT"));
      case Types.FLOAT, Types.DOUBLE -> as.apply(DOUBLE, Decoder.typed("DOUBLE"));
      case Types.DECIMAL, Types.NUMERIC -> {
        // Some drivers report a scale of 0 for a number whose scale floats.
        Decoder decimal = Decoder.decimal(facts.precision(), facts.scale());
        yield as.apply(
            DECIMAL,
            decimal.equals(Decoder.WIDE_DECIMAL) ? decimal : Decoder.checked(decimal.type()));
      }
      case Types.DATE ->
          as.apply(time(LocalDate.class, DateTimeFormatter.ISO_DATE), Decoder.checked("DATE"));
      case Types.TIME ->
          as.apply(time(LocalTime.class, DateTimeFormatter.ISO_TIME), Decoder.checked("TIME"));
      case Types.TIMESTAMP ->
          as.apply(
              time(LocalDateTime.class, DateTimeFormatter.ISO_DATE_TIME),
              Decoder.checked("TIMESTAMP"));
      case Types.TIMESTAMP_WITH_TIMEZONE ->
          as.apply(
              time(OffsetDateTime.class, DateTimeFormatter.ISO_OFFSET_DATE_TIME),
              Decoder.checked(INSTANT));
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
          facts.typeName().equals("uuid")
              ? as.apply(STRING, Decoder.typed("UUID"))
              : as.apply(BYTES, Decoder.HEXADECIMAL);
      case Types.ARRAY, Types.STRUCT, Types.REF, Types.JAVA_OBJECT, Types.REF_CURSOR ->
          throw Problem.of(
                  ErrorCode.NOT_SUPPORTED,
                  "The column '%s' has the type %s, for which JDBC has no exact text.",
                  facts.name(),
                  facts.typeName())
              .withHint("Load a 'query' that casts it to text or JSON, or leaves it out.")
              .toException();
      default -> as.apply(STRING, Decoder.TEXT);
    };
  }

  private static Getter time(Class<? extends TemporalAccessor> type, DateTimeFormatter form) {
    return (row, index) -> {
      TemporalAccessor value = row.getObject(index, type);
      return value == null ? null : utf8(form.format(value));
    };
  }

  /** The column, for a load that declares it as text or as JSON, which the given type says. */
  public SourceColumn columnAs(ColumnFacts facts, String quoted, String type) {
    return column(facts, quoted).with(Decoder.typed(type));
  }

  /**
   * The columns of a table's primary key, in any order.
   *
   * @param table its name in SQL
   */
  public List<String> primaryKey(Connection connection, Place place, String table)
      throws SQLException {
    try (ResultSet key =
        connection.getMetaData().getPrimaryKeys(place.catalog(), place.schema(), place.table())) {
      return texts(key, key.findColumn("COLUMN_NAME"));
    }
  }

  /**
   * Whether no two rows that a query of a table gives can have the same primary key.
   *
   * @param table its name in SQL
   */
  public boolean hasUniqueKey(Connection connection, String table) throws SQLException {
    return true;
  }

  /** What stands in a {@link Fetch} for a value that a column is compared with. */
  public String placeholder(String value, ColumnFacts column) {
    return "?";
  }

  /** Spools a query's rows, a few at a time. */
  public void stream(Connection connection, Fetch fetch, Spool spool, Cancellation cancellation)
      throws SQLException {
    try (PreparedStatement statement =
        connection.prepareStatement(
            fetch.sql(), ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY)) {
      statement.setFetchSize(FETCHED_ROWS);
      for (int index = 0; index < fetch.values().size(); index++) {
        bind(statement, index + 1, fetch.values().get(index), fetch.cursor().type());
      }
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          cancellation.check();
          for (int index = 0; index < fetch.columns().size(); index++) {
            spool.addUtf8(fetch.columns().get(index).getter().get(rows, index + 1));
          }
          spool.endRow();
        }
      }
    }
  }

  /**
   * Sets a parameter from its text: ISO 8601 for a time, and hexadecimal digits for bytes.
   *
   * @param type the engine's
   */
  public void bind(PreparedStatement statement, int index, @Nullable String text, String type)
      throws SQLException {
    statement.setObject(index, text == null ? null : parse(text, type));
  }

  Object parse(String text, String type) {
    String iso = text.replace(' ', 'T');
    return switch (family(type)) {
      case "BOOLEAN" -> Boolean.valueOf(text);
      case "TINYINT", "SMALLINT", "INTEGER", "BIGINT" -> Long.valueOf(text);
      case "DECIMAL" -> new BigDecimal(text);
      case "FLOAT" -> Float.valueOf(text);
      case "DOUBLE" -> Double.valueOf(text);
      case "BLOB" -> HexFormat.of().parseHex(text);
      case "DATE" -> LocalDate.parse(text);
      case "TIME" -> LocalTime.parse(text);
      case "TIMESTAMP" -> LocalDateTime.parse(iso);
      case INSTANT -> OffsetDateTime.parse(iso).withOffsetSameInstant(ZoneOffset.UTC);
      default -> text;
    };
  }

  /** An engine's type without its digits. Unsigned and huge whole numbers count as decimals. */
  static String family(String type) {
    return type.matches("DECIMAL(\\([\\d,]+\\))?|U[A-Z]*INT(EGER)?|HUGEINT") ? "DECIMAL" : type;
  }

  /** The type of a new column that holds every value of one of the engine's types. */
  public String typeFor(String type) {
    return switch (family(type)) {
      case "BOOLEAN", "SMALLINT", "INTEGER", "BIGINT", "DATE", "BLOB" -> type;
      case "TINYINT" -> "SMALLINT";
      case "DECIMAL" -> type.startsWith("DECIMAL") ? type : "DECIMAL(38,0)";
      case "FLOAT" -> "REAL";
      case "DOUBLE" -> "DOUBLE PRECISION";
      case "TIME", "TIMESTAMP" -> type + "(6)";
      case INSTANT -> "TIMESTAMP(6) WITH TIME ZONE";
      default -> "CLOB";
    };
  }

  /** The one of {@link Types} that a column turns values of one of the engine's types into. */
  public int storedAs(ColumnFacts column, String type) {
    return column.typeCode();
  }

  /** A pattern for the texts that a column would round, where its type and scale do not tell. */
  public Optional<String> roundedBy(ColumnFacts column) {
    return Optional.empty();
  }

  /** Throws a problem unless a rollback undoes what is written to a table. */
  public void requireTransactional(Connection connection, String table) throws SQLException {
    if (!connection.getMetaData().supportsTransactions()) {
      throw notTransactional(table).toException();
    }
  }

  static Problem notTransactional(String table) {
    return Problem.of(
            ErrorCode.NOT_SUPPORTED,
            "%s has no transactions, so an export to it could not be all or nothing.",
            table)
        .withHint("Export to a table that has them.");
  }

  /** The first column of a query that has one parameter. */
  static List<String> ask(Connection connection, String query, String parameter)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(query)) {
      statement.setString(1, parameter);
      try (ResultSet rows = statement.executeQuery()) {
        return texts(rows, 1);
      }
    }
  }

  private static List<String> texts(ResultSet rows, int column) throws SQLException {
    List<String> texts = new ArrayList<>();
    while (rows.next()) {
      texts.add(rows.getString(column));
    }
    return texts;
  }

  static void execute(Connection connection, String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }
}
