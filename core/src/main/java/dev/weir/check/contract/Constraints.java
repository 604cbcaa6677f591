package dev.weir.check.contract;

import dev.weir.base.ErrorCode;
import dev.weir.base.Finding;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.project.manifest.Constraint;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.RelationNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Checks a model's constraints on its whole staged relation, as SQL defines them: a null passes all
 * but {@code not_null} and {@code primary_key}.
 *
 * @param render gives a constraint's expression with its {@code ref()} calls rendered
 * @param reads is told of each query, for the relations that it reads
 */
public record Constraints(
    Model model,
    Manifest manifest,
    Session session,
    Function<Constraint, String> render,
    Consumer<String> reads) {
  /** One finding for each constraint that a row breaks. Rows that keep them all are read once. */
  public List<Finding> check(List<Constraint> constraints) {
    List<Optional<BigDecimal>> counts =
        scan().take(constraints.stream().map(this::measure).toList());
    return IntStream.range(0, constraints.size())
        .filter(index -> counts.get(index).orElseThrow().signum() != 0)
        .mapToObj(index -> finding(constraints.get(index)))
        .toList();
  }

  private Scan.Measure measure(Constraint constraint) {
    List<String> columns = columns(constraint);
    String aggregate =
        switch (constraint.type()) {
          case UNIQUE -> scan().surplus(columns);
          case PRIMARY_KEY ->
              Scan.counting(scan().anyNull(columns)) + " + " + scan().surplus(columns);
          default -> Scan.counting(violation(constraint));
        };
    if (constraint.type() == Constraint.Type.FOREIGN_KEY
        || constraint.type() == Constraint.Type.CHECK) {
      reads.accept("select " + aggregate + scan().from());
    }
    return new Scan.Measure(
        aggregate, "the constraint " + label(constraint), constraint.location());
  }

  private Finding finding(Constraint constraint) {
    String query = scan().rowsWhere(violation(constraint), List.of());
    return new Finding(
        model.name(),
        constraint.name().orElse(kind(constraint)),
        Finding.Severity.HOLD,
        Scan.breaking(session.count(query)) + " the constraint " + label(constraint) + ".",
        session.rows(query, Finding.EXAMPLES),
        query,
        null,
        null);
  }

  private String violation(Constraint constraint) {
    List<String> columns = columns(constraint);
    return switch (constraint.type()) {
      case NOT_NULL -> scan().anyNull(columns);
      case UNIQUE -> scan().repeated(columns);
      case PRIMARY_KEY -> scan().anyNull(columns) + " or " + scan().repeated(columns);
      case CHECK -> "not " + Sql.enclosed(render.apply(constraint));
      case FOREIGN_KEY -> orphaned(constraint);
      case CUSTOM ->
          throw Problem.of(
                  ErrorCode.NOT_SUPPORTED, "A constraint of type custom cannot be enforced.")
              .at(constraint.location())
              .withHint("Write it as a check, or as a data test.")
              .toException();
    };
  }

  private String orphaned(Constraint constraint) {
    String parent;
    List<String> keys;
    if (constraint.to().isPresent()) {
      RelationNode target = (RelationNode) manifest.node(constraint.to().get());
      parent = session.dialect().relation(target.relation());
      keys =
          unquoted(constraint.toColumns().isEmpty() ? primaryKey(target) : constraint.toColumns());
    } else {
      // As after REFERENCES: a table, and its columns in brackets.
      String written = render.apply(constraint).strip();
      int bracket = written.endsWith(")") ? written.lastIndexOf('(') : -1;
      parent = bracket < 0 ? written : written.substring(0, bracket);
      keys =
          bracket < 0
              ? List.of()
              : unquoted(
                  List.of(written.substring(bracket + 1, written.length() - 1).split(",", -1)));
    }
    List<String> columns = columns(constraint);
    if (keys.size() != columns.size()) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG,
              "A foreign key must name as many columns of the other table as it has.")
          .at(constraint.location())
          .withHint("Set to: ref('other') and to_columns.")
          .toException();
    }
    return scan().orphaned(columns, parent, keys);
  }

  private static List<String> primaryKey(RelationNode node) {
    return node instanceof Model other
        ? other.contract().constraints().stream()
            .filter(constraint -> constraint.type() == Constraint.Type.PRIMARY_KEY)
            .flatMap(constraint -> constraint.columns().stream())
            .toList()
        : List.of();
  }

  private static List<String> columns(Constraint constraint) {
    return unquoted(constraint.columns());
  }

  private static List<String> unquoted(List<String> written) {
    return written.stream().map(name -> Sql.unquoted(name.strip())).toList();
  }

  private Scan scan() {
    return new Scan(model.relation(), session);
  }

  private static String label(Constraint constraint) {
    String subject =
        constraint.type() == Constraint.Type.CHECK
            ? constraint.expression().orElse("")
            : String.join(", ", constraint.columns());
    return kind(constraint) + " (" + subject + ")";
  }

  private static String kind(Constraint constraint) {
    return constraint.type().name().toLowerCase(Locale.ROOT);
  }
}
