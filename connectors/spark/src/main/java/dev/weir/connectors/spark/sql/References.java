package dev.weir.connectors.spark.sql;

import dev.weir.base.PiiKey;
import dev.weir.base.Resources;
import dev.weir.base.Sql;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser;

/** The relations that a statement names, and whether its rows depend on anything else. */
public final class References {
  /**
   * The built-in functions whose result follows from their arguments. Any other, such as one that
   * the cluster defines, is taken to vary. A test compares the list with the server's.
   */
  public static final Set<String> REPEATABLE_FUNCTIONS =
      Set.of(
          Resources.text(References.class, "repeatable-functions.txt").strip().split("\\s+", -1));

  /** Cast to a date or a time, these texts read the clock. */
  private static final Set<String> RELATIVE_TIMES = Set.of("now", "today", "tomorrow", "yesterday");

  /** Iceberg's hidden columns that tell where a row lies, which compaction changes. */
  private static final Set<String> PLACES =
      Set.of("_file", "_pos", "_partition", "_spec_id", "_metadata");

  private final List<Site> sites = new ArrayList<>();
  private final List<ParserRuleContext> computed = new ArrayList<>();
  private boolean repeatable = true;

  /**
   * The place where a relation is named.
   *
   * @param use the part of the tree that the name stands in
   */
  public record Site(
      List<String> parts, SqlBaseParser.MultipartIdentifierContext name, ParserRuleContext use) {
    String last() {
      return parts.get(parts.size() - 1);
    }
  }

  public References(Statement statement) {
    visit(statement.tree(), Set.of());
  }

  /** In the order of the text, without the names that a WITH defines. */
  public List<Site> sites() {
    return sites;
  }

  /** The places where IDENTIFIER() stands for a relation's name, or a part of it. */
  List<ParserRuleContext> computed() {
    return computed;
  }

  boolean isRepeatable() {
    return repeatable;
  }

  /** The parts of a dotted name, without their quotes. */
  public static List<String> parts(SqlBaseParser.MultipartIdentifierContext name) {
    return name.parts.stream().map(part -> Sql.unquoted(part.getText())).toList();
  }

  private void visit(ParserRuleContext node, Set<String> outer) {
    repeatable &= !varies(node);
    if (node instanceof SqlBaseParser.IdentifierReferenceContext reference
        && isComputed(reference)) {
      computed.add(reference);
    } else if (node instanceof SqlBaseParser.IdentifierReferenceContext reference) {
      List<String> parts = parts(reference.multipartIdentifier());
      if (parts.size() > 1 || !outer.contains(folded(parts.get(0)))) {
        sites.add(new Site(parts, reference.multipartIdentifier(), reference.getParent()));
      }
    }
    Set<String> defined = outer;
    for (ParseTree child : Objects.requireNonNullElse(node.children, List.<ParseTree>of())) {
      if (child instanceof SqlBaseParser.CtesContext with) {
        defined = visitWith(with, outer);
      } else if (child instanceof ParserRuleContext rule) {
        visit(rule, defined);
      }
    }
  }

  private static boolean isComputed(SqlBaseParser.IdentifierReferenceContext reference) {
    return reference.multipartIdentifier() == null
        || reference.multipartIdentifier().parts.stream()
            .anyMatch(part -> part.getStop().getType() == SqlBaseParser.RIGHT_PAREN);
  }

  private Set<String> visitWith(SqlBaseParser.CtesContext with, Set<String> outer) {
    Set<String> defined = new HashSet<>(outer);
    for (SqlBaseParser.NamedQueryContext query : with.namedQuery()) {
      String name = folded(Sql.unquoted(query.name.getText()));
      if (with.RECURSIVE() != null) {
        defined.add(name);
      }
      visit(query.query(), defined);
      defined.add(name);
    }
    return defined;
  }

  private static boolean varies(ParserRuleContext node) {
    if (node instanceof SqlBaseParser.FunctionCallContext call) {
      String name = folded(Sql.unquoted(call.functionName().getText()));
      return !isRepeatable(name) || (name.equals("unix_timestamp") && call.argument.isEmpty());
    }
    if (node instanceof SqlBaseParser.FunctionTableContext call) {
      return !isRepeatable(folded(Sql.unquoted(call.functionName().getText())));
    }
    if (node instanceof SqlBaseParser.LateralViewContext call) {
      return !isRepeatable(folded(Sql.unquoted(call.qualifiedName().getText())));
    }
    if (node instanceof SqlBaseParser.ColumnReferenceContext
        || node instanceof SqlBaseParser.DereferenceContext) {
      return PLACES.contains(folded(Sql.unquoted(node.getStop().getText())));
    }
    if (node instanceof SqlBaseParser.SingleStringLitWithoutMarkerContext) {
      String text = node.getText();
      return RELATIVE_TIMES.contains(folded(text.substring(1, text.length() - 1).strip()));
    }
    return node instanceof SqlBaseParser.CurrentLikeContext
        || node instanceof SqlBaseParser.SampleContext
        || node instanceof SqlBaseParser.TransformClauseContext
        || node instanceof SqlBaseParser.TemporalClauseContext
        || node instanceof SqlBaseParser.OptionsClauseContext
        || node instanceof SqlBaseParser.IdentifierLiteralContext
        || (node instanceof SqlBaseParser.IdentifierReferenceContext name
            && name.multipartIdentifier() == null);
  }

  private static boolean isRepeatable(String function) {
    return REPEATABLE_FUNCTIONS.contains(function) || function.equals(PiiKey.TOKEN_FUNCTION);
  }

  static String folded(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
