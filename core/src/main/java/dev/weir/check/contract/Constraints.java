package dev.weir.check.contract;

import dev.weir.base.ErrorCode;
import dev.weir.base.Finding;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.project.manifest.Constraint;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.RelationNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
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
  private static final int EXAMPLES = 5;

  /** One finding for each constraint that a row breaks. */
  public List<Finding> check(List<Constraint> constraints) {
    List<Finding> findings = new ArrayList<>();
    for (Constraint constraint : constraints) {
      try {
        check(constraint).ifPresent(findings::add);
      } catch (SqlException failure) {
        throw failure
            .problem()
            .at(constraint.location())
            .withDetails(List.of("in the constraint " + label(constraint)))
            .toException(failure);
      }
    }
    return findings;
  }

  private Optional<Finding> check(Constraint constraint) {
    String query =
        "select * from %s as %s where %s"
            .formatted(model.relation().sql(), self(), violation(constraint));
    if (constraint.type() == Constraint.Type.FOREIGN_KEY
        || constraint.type() == Constraint.Type.CHECK) {
      reads.accept(query);
    }
    long count = session.number("select count(*) from " + Sql.enclosed(query));
    if (count == 0) {
      return Optional.empty();
    }
    String message =
        String.format(
            Locale.ROOT,
            "%,d %s the constraint %s.",
            count,
            count == 1 ? "row breaks" : "rows break",
            label(constraint));
    return Optional.of(
        new Finding(
            model.name(),
            constraint.name().orElse(kind(constraint)),
            Finding.Severity.HOLD,
            message,
            session.rows(query, EXAMPLES),
            query,
            null,
            null));
  }

  private String violation(Constraint constraint) {
    return switch (constraint.type()) {
      case NOT_NULL -> anyNull(constraint);
      case UNIQUE -> repeated(constraint);
      case PRIMARY_KEY -> anyNull(constraint) + " or " + repeated(constraint);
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

  private String anyNull(Constraint constraint) {
    return columns(constraint).stream()
        .map(column -> column + " is null")
        .collect(Collectors.joining(" or ", "(", ")"));
  }

  private String repeated(Constraint constraint) {
    List<String> columns = columns(constraint);
    String doubled =
        "(select %s from %s group by all having count(*) > 1)"
            .formatted(String.join(", ", columns), model.relation().sql());
    return exists(doubled, columns, columns);
  }

  private String orphaned(Constraint constraint) {
    String parent;
    List<String> keys;
    if (constraint.to().isPresent()) {
      RelationNode target = (RelationNode) manifest.node(constraint.to().get());
      parent = target.relation().sql();
      keys = quoted(constraint.toColumns().isEmpty() ? primaryKey(target) : constraint.toColumns());
    } else {
      // As after REFERENCES: a table, and its columns in brackets.
      String written = render.apply(constraint).strip();
      int bracket = written.endsWith(")") ? written.lastIndexOf('(') : -1;
      parent = bracket < 0 ? written : written.substring(0, bracket);
      keys =
          bracket < 0
              ? List.of()
              : quoted(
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
    return "not " + anyNull(constraint) + " and not " + exists(parent, keys, columns);
  }

  private String exists(String other, List<String> theirs, List<String> ours) {
    String equal =
        IntStream.range(0, ours.size())
            .mapToObj(
                index -> "__other.%s = %s.%s".formatted(theirs.get(index), self(), ours.get(index)))
            .collect(Collectors.joining(" and "));
    return "exists (select 1 from %s as __other where %s)".formatted(other, equal);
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
    return quoted(constraint.columns());
  }

  private static List<String> quoted(List<String> written) {
    return written.stream().map(name -> Sql.identifier(Sql.unquoted(name.strip()))).toList();
  }

  private String self() {
    return Sql.identifier(model.relation().name());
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
