package dev.weir.jdbc.dialect;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** SQL Server and Azure SQL. The driver streams a forward-only result by adaptive buffering. */
public final class SqlServer extends Dialect {
  /**
   * A deadlock, and what the driver itself takes for transient, but for a database that cannot be
   * opened.
   */
  private static final Set<Integer> TRANSIENT_CODES =
      Set.of(
          64, 233, 1205, 4221, 10053, 10054, 10928, 10929, 40020, 40143, 40166, 40197, 40501, 40540,
          40613, 42108, 42109, 49918, 49919, 49920);

  private static final int MISPLACED_KEYWORD = 156;
  private static final int ORDER_IN_DERIVED_TABLE = 1033;
  private static final int UNNAMED_COLUMN = 8155;
  private static final int REPEATED_COLUMN = 8156;

  private static final int LAST_JULIAN_YEAR = 1582;

  @Override
  public Properties defaults(Use use) {
    Properties properties = new Properties();
    properties.setProperty("sendTimeAsDatetime", "false");
    return properties;
  }

  /** With this driver a property beats the URL, so a default must give way itself. */
  @Override
  public @Nullable Connection connect(Driver driver, String url, Properties properties)
      throws SQLException {
    if (!url.toLowerCase(Locale.ROOT).contains("applicationname")) {
      properties.putIfAbsent("applicationName", "weir");
    }
    return driver.connect(url, properties);
  }

  /** The driver says yes whatever the collation, by which the server has matched the names. */
  @Override
  public boolean heedsCase(DatabaseMetaData facts) {
    return false;
  }

  @Override
  public boolean isTransient(SQLException failure) {
    return hasTransientState(failure) || TRANSIENT_CODES.contains(failure.getErrorCode());
  }

  /** Weir reads a query as a derived table, in which the server allows less than others do. */
  @Override
  public Optional<String> remedy(SQLException failure) {
    return Optional.ofNullable(
        switch (failure.getErrorCode()) {
          case ORDER_IN_DERIVED_TABLE -> "Leave ORDER BY out of the 'query'. A table has no order.";
          case UNNAMED_COLUMN, REPEATED_COLUMN ->
              "Give each column of the 'query' a name of its own.";
          case MISPLACED_KEYWORD ->
              "A 'query' must be one SELECT, with no WITH, DECLARE, EXEC or OPTION. Use subqueries,"
                  + " or load a view.";
          default -> null;
        });
  }

  @Override
  public SourceColumn column(ColumnFacts facts, String quoted) {
    return switch (facts.typeName()) {
      case "uniqueidentifier" ->
          new SourceColumn(facts.name(), quoted, SourceColumn.STRING, Decoder.typed("UUID"));
      case "json" ->
          new SourceColumn(facts.name(), quoted, SourceColumn.STRING, Decoder.typed("JSON"));
      case "datetimeoffset" -> super.column(as(facts, Types.TIMESTAMP_WITH_TIMEZONE), quoted);
      case "geometry", "geography" -> super.column(as(facts, Types.VARBINARY), quoted);
      case "sql_variant", "vector" -> super.column(as(facts, Types.JAVA_OBJECT), quoted);
      default -> super.column(facts, quoted);
    };
  }

  /**
   * The driver sends a datetime2, which does not equal a datetime's three-hundredths of a second.
   */
  @Override
  public String placeholder(String value, ColumnFacts column) {
    return column.typeName().equals("datetime") ? "cast(? as datetime)" : "?";
  }

  /** The driver sends a null of no type as text, which the server does not turn into bytes. */
  @Override
  public void bind(PreparedStatement statement, int index, @Nullable String text, String type)
      throws SQLException {
    if (text == null && type.equals("BLOB")) {
      statement.setNull(index, Types.VARBINARY);
    } else {
      super.bind(statement, index, text, type);
    }
  }

  /**
   * The driver puts an instant into a calendar that is Julian before 1582, and sends that day.
   * .NET's least time, in the year 1, would move by two days.
   */
  @Override
  Object parse(String text, String type) {
    Object value = super.parse(text, type);
    return value instanceof OffsetDateTime instant && instant.getYear() <= LAST_JULIAN_YEAR
        ? DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(instant)
        : value;
  }

  @Override
  public int storedAs(ColumnFacts column, String type) {
    return column.typeName().equals("datetimeoffset")
        ? Types.TIMESTAMP_WITH_TIMEZONE
        : column.typeCode();
  }

  /** A datetime's milliseconds end in 0, 3 or 7, and a smalldatetime has whole minutes. */
  @Override
  public Optional<String> roundedBy(ColumnFacts column) {
    return switch (column.typeName()) {
      case "datetime" -> Optional.of("\\.\\d\\d([1245689]|\\d+[1-9])");
      case "smalldatetime" -> Optional.of(" \\d\\d:\\d\\d:[0.]*[1-9]");
      default -> Optional.empty();
    };
  }

  private static ColumnFacts as(ColumnFacts facts, int typeCode) {
    return new ColumnFacts(
        facts.name(), typeCode, facts.typeName(), facts.precision(), facts.scale());
  }

  @Override
  public String typeFor(String type) {
    return switch (type) {
      case "BOOLEAN" -> "BIT";
      case "BLOB" -> "VARBINARY(MAX)";
      case "TIMESTAMP" -> "DATETIME2(6)";
      case INSTANT -> "DATETIMEOFFSET(6)";
      case "UUID" -> "UNIQUEIDENTIFIER";
      default -> super.typeFor(type).replace("CLOB", "NVARCHAR(MAX)");
    };
  }
}
