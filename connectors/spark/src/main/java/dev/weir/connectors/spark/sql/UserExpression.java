package dev.weir.connectors.spark.sql;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.LoadDialect.Conjunct;
import dev.weir.engine.sql.Rewrite;
import dev.weir.engine.sql.Token;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser;

/** An expression in a load's settings, as Spark's grammar reads it. */
public final class UserExpression {
  private static final String LEAD = "select 1 where (\n";
  private static final String TAIL = "\n)";

  private final Statement statement;
  private final ParserRuleContext root;

  /**
   * @throws dev.weir.base.WeirException unless the text is one expression
   */
  public UserExpression(Function<String, Statement> parser, String text) {
    this.statement = parser.apply(LEAD + text + TAIL);
    this.root =
        parts(statement.tree())
            .filter(SqlBaseParser.ParenthesizedExpressionContext.class::isInstance)
            .findFirst()
            .filter(whole -> statement.textOf(whole).equals("(\n" + text + TAIL))
            .orElseThrow(
                () -> Problem.of(ErrorCode.SQL_ERROR, "it is not one condition").toException());
  }

  /** The parts that {@code and} joins, in any brackets. */
  public List<Conjunct> conjuncts() {
    return conjuncts(root).map(this::conjunct).toList();
  }

  private static Stream<ParserRuleContext> conjuncts(ParserRuleContext node) {
    if (node instanceof SqlBaseParser.LogicalBinaryContext both && both.AND() != null) {
      return Stream.concat(conjuncts(both.left), conjuncts(both.right));
    }
    boolean onlyEncloses =
        node instanceof SqlBaseParser.ParenthesizedExpressionContext
            || node instanceof SqlBaseParser.ExpressionContext
            || (node.getChildCount() == 1
                && (node instanceof SqlBaseParser.PredicatedContext
                    || node instanceof SqlBaseParser.ValueExpressionDefaultContext));
    return onlyEncloses
        ? conjuncts(node.getRuleContext(ParserRuleContext.class, 0))
        : Stream.of(node);
  }

  private Conjunct conjunct(ParserRuleContext part) {
    return new Conjunct(
        Sql.enclosed(statement.textOf(part)),
        parts(part)
            .filter(UserExpression::isColumn)
            .map(name -> Sql.unquoted(name.getText()))
            .toList(),
        parts(part).anyMatch(UserExpression::orders));
  }

  private static boolean orders(ParserRuleContext node) {
    return (node instanceof SqlBaseParser.ComparisonOperatorContext
            && node.getText().matches("!?[<>]=?"))
        || (node instanceof SqlBaseParser.PredicateContext predicate
            && predicate.BETWEEN() != null);
  }

  /**
   * The expression with other names for some of its columns. Within a subquery, a name may be
   * another table's.
   *
   * @param newName gives it in its quotes
   */
  public String renamed(Function<String, Optional<String>> newName) {
    Rewrite rewrite = new Rewrite(statement.text(), 0, statement.text().length());
    rename(root, newName, rewrite);
    return rewrite.text().substring(LEAD.length(), rewrite.text().length() - TAIL.length());
  }

  private void rename(
      ParserRuleContext node, Function<String, Optional<String>> newName, Rewrite rewrite) {
    if (isColumn(node)) {
      Token place = statement.span(node);
      newName
          .apply(Sql.unquoted(node.getText()))
          .ifPresent(name -> rewrite.replace(place, place, name));
    } else if (!(node instanceof SqlBaseParser.QueryContext)) {
      node.getRuleContexts(ParserRuleContext.class)
          .forEach(child -> rename(child, newName, rewrite));
    }
  }

  private static boolean isColumn(ParserRuleContext node) {
    return node instanceof SqlBaseParser.ColumnReferenceContext;
  }

  /** A part of the tree and all below it, in the order of the text. */
  private static Stream<ParserRuleContext> parts(ParserRuleContext node) {
    return Stream.concat(
        Stream.of(node),
        node.getRuleContexts(ParserRuleContext.class).stream().flatMap(UserExpression::parts));
  }
}
