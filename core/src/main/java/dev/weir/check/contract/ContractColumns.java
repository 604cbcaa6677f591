package dev.weir.check.contract;

import dev.weir.base.ErrorCode;
import dev.weir.base.Finding;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.project.manifest.Model;
import dev.weir.write.ColumnNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The columns that a model's contract promises, with their types as the engine writes them. */
public record ContractColumns(Model model, List<Column> promised, Session session) {
  /** Empty unless the model's contract is enforced. */
  public static Optional<ContractColumns> of(Model model, Session session) {
    if (!model.contract().enforced()) {
      return Optional.empty();
    }
    List<String> values = new ArrayList<>();
    for (dev.weir.project.manifest.Column column : model.definition().columns()) {
      values.add(
          "cast(null as %s) as %s"
              .formatted(
                  column.dataType(), session.dialect().identifier(Sql.unquoted(column.name()))));
    }
    try {
      return Optional.of(
          new ContractColumns(
              model, session.describe("select " + String.join(", ", values)), session));
    } catch (SqlException failure) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG,
              "A data_type of the contract is not %s's: %s",
              session.dialect().engineName(),
              failure.problem().message())
          .at(model.definition().properties().location())
          .toException(failure);
    }
  }

  /** How the columns of the model's query break the contract. A bare null fits any type. */
  public Optional<Finding> checkQuery(List<Column> columns) {
    return compare(columns, "The query's", "Change the query or the contract.");
  }

  /** How the built relation breaks it. A table may keep columns that its model no longer gives. */
  public Optional<Finding> checkRelation() {
    List<Column> columns =
        session.describe("select * from " + session.dialect().relation(model.relation()));
    if (model.incremental().isPresent()) {
      columns = columns.stream().filter(column -> find(column, promised).isPresent()).toList();
    }
    return compare(columns, "The built", "Rebuild it with --full-refresh, or change the contract.");
  }

  /** A query that keeps the contract, with its columns in the contract's order, case and types. */
  public String arrange(String query) {
    String values =
        promised.stream()
            .map(
                column ->
                    "cast(%1$s as %2$s) as %1$s"
                        .formatted(
                            session.dialect().identifier(column.name()),
                            session.dialect().type(column.type())))
            .collect(Collectors.joining(", "));
    return "select " + values + " from " + Sql.enclosed(query);
  }

  private Optional<Finding> compare(List<Column> columns, String whose, String hint) {
    Mismatches mismatches = new Mismatches();
    for (Column wanted : promised) {
      Column found = find(wanted, columns).orElse(null);
      if (found == null) {
        mismatches.missing(wanted.name(), wanted.type());
      } else if (!found.type().equals(wanted.type()) && !isBareNull(found)) {
        mismatches.mistyped(wanted.name(), wanted.type(), found);
      }
    }
    columns.stream()
        .filter(column -> find(column, promised).isEmpty())
        .forEach(mismatches::unlisted);
    return mismatches.finding(model.name(), whose + " columns differ from the contract", hint);
  }

  private boolean isBareNull(Column column) {
    return session.storage().isUntyped(column);
  }

  private static Optional<Column> find(Column column, List<Column> among) {
    return ColumnNames.findColumn(column.name(), among);
  }
}
