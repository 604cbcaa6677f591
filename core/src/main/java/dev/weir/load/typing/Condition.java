package dev.weir.load.typing;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.load.rows.DeliveredNames;
import dev.weir.project.loads.Setting;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One of the parts that {@code and} joins in a condition of the user's.
 *
 * @param names the names in it that may be columns
 * @param orders whether it asks which of two values is the greater
 */
public record Condition(Setting setting, String sql, List<String> names, boolean orders) {

  /** The parts of a condition, as the engine's own parser sees them. */
  public static List<Condition> split(Session session, Setting setting) {
    try {
      return session.loadDialect().conjuncts(setting.text()).stream()
          .map(part -> new Condition(setting, part.sql(), part.names(), part.orders()))
          .toList();
    } catch (WeirException failure) {
      throw failure.problem().code() == ErrorCode.SQL_ERROR
          ? invalid(setting, failure.problem().message()).toException(failure)
          : failure;
    }
  }

  boolean mentions(String column) {
    return names.stream()
        .anyMatch(name -> DeliveredNames.fold(name).equals(DeliveredNames.fold(column)));
  }

  /** Refuses a condition that cannot be asked of a query's rows, which have these columns. */
  public void requireValid(Session session, String rows, Collection<String> columns) {
    try {
      session.describe("select 1 from (" + rows + ") where " + sql);
    } catch (SqlException failure) {
      throw explain(failure, columns);
    }
  }

  WeirException explain(SqlException failure, Collection<String> columns) {
    Set<String> known = columns.stream().map(DeliveredNames::fold).collect(Collectors.toSet());
    String cause = failure.problem().message();
    return names.stream()
        .filter(name -> !known.contains(DeliveredNames.fold(name)) && isNamedIn(cause, name))
        .findFirst()
        .map(name -> DeliveredNames.unknown(name, setting, columns))
        .orElseGet(() -> invalid(setting, cause))
        .toException(failure);
  }

  private static boolean isNamedIn(String message, String name) {
    return message.contains('"' + name + '"') || message.contains('`' + name + '`');
  }

  private static Problem invalid(Setting setting, String cause) {
    return Problem.of(
            ErrorCode.SQL_ERROR, "'%s' is not a valid condition: %s", setting.key(), cause)
        .at(setting.location());
  }
}
