package dev.weir.jdbc.dialect;

import java.sql.SQLException;
import java.sql.Types;
import java.util.Properties;
import java.util.Set;

/** SQL Server and Azure SQL. The driver streams a forward-only result by adaptive buffering. */
public final class SqlServer extends Dialect {
  /** A deadlock, and the errors with which Azure SQL says that it is busy or moving. */
  private static final Set<Integer> TRANSIENT_CODES =
      Set.of(1205, 10928, 10929, 40197, 40501, 40613, 49918, 49919, 49920);

  @Override
  public Properties defaults(Use use) {
    Properties properties = new Properties();
    properties.setProperty("applicationName", "weir");
    properties.setProperty("responseBuffering", "adaptive");
    properties.setProperty("sendTimeAsDatetime", "false");
    return properties;
  }

  @Override
  public boolean isTransient(SQLException failure) {
    return hasTransientState(failure) || TRANSIENT_CODES.contains(failure.getErrorCode());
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
      case "sql_variant" -> super.column(as(facts, Types.JAVA_OBJECT), quoted);
      default -> super.column(facts, quoted);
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
