package dev.weir.connectors.spark.sql;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.engine.SqlException;
import dev.weir.engine.sql.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser;
import org.apache.spark.sql.catalyst.parser.UpperCaseCharStream;

/** One statement, as Spark's grammar reads it. Parsing needs no server. */
public final class Statement {
  /** What double quotes enclose. In a dotted name it is always a name, as ref() may write it. */
  public enum DoubleQuotes {
    TEXT,
    NAME
  }

  private final String text;

  /** The offset in chars of each code point, by which the parser counts, and of the end. */
  private final int[] offsets;

  private final List<CommonToken> tokens;
  private final ParserRuleContext tree;

  /**
   * @throws SqlException if it does not parse
   */
  public Statement(String text, DoubleQuotes quotes) {
    this.text = text;
    this.offsets = offsetsIn(text);
    CommonTokenStream stream = lex(text);
    this.tokens = visible(stream);
    for (int index = 0; index < tokens.size(); index++) {
      if (tokens.get(index).getType() == SqlBaseLexer.DOUBLEQUOTED_STRING
          && (quotes == DoubleQuotes.NAME || isDot(index - 1) || isDot(index + 1))) {
        tokens.get(index).setType(SqlBaseLexer.BACKQUOTED_IDENTIFIER);
      }
    }
    SqlBaseParser.SingleStatementContext whole = parse(stream);
    this.tree = whole.statement() == null ? whole.setResetStatement() : whole.statement();
  }

  /** The statements of a script, without their semicolons and without the empty ones. */
  public static List<String> split(String script) {
    int[] offsets = offsetsIn(script);
    List<String> statements = new ArrayList<>();
    int start = -1;
    int end = 0;
    for (CommonToken token : visible(lex(script))) {
      if (token.getType() != SqlBaseLexer.SEMICOLON && token.getType() != SqlBaseLexer.EOF) {
        start = start < 0 ? offsets[token.getStartIndex()] : start;
        end = offsets[token.getStopIndex() + 1];
      } else if (start >= 0) {
        statements.add(script.substring(start, end));
        start = -1;
      }
    }
    return statements;
  }

  public String text() {
    return text;
  }

  public ParserRuleContext tree() {
    return tree;
  }

  /** Whether it gives rows and changes nothing, and so can stand in brackets. */
  public boolean isQuery() {
    return tree instanceof SqlBaseParser.StatementDefaultContext;
  }

  /** The text of a part of the tree, as it is written. */
  public String textOf(ParserRuleContext part) {
    Token whole = span(part);
    return text.substring(whole.start(), whole.end());
  }

  /** Without spaces and comments. */
  List<CommonToken> tokens() {
    return tokens;
  }

  boolean isDot(int index) {
    return index >= 0 && index < tokens.size() && tokens.get(index).getType() == SqlBaseLexer.DOT;
  }

  Token span(ParserRuleContext part) {
    return span(part.getStart(), part.getStop());
  }

  Token span(org.antlr.v4.runtime.Token first, org.antlr.v4.runtime.Token last) {
    return new Token(
        Token.Kind.WORD, "", offsets[first.getStartIndex()], offsets[last.getStopIndex() + 1]);
  }

  /** As Spark does: quickly at first, and with all of the grammar's context if that fails. */
  private SqlBaseParser.SingleStatementContext parse(CommonTokenStream stream) {
    SqlBaseParser parser = new SqlBaseParser(stream);
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
    try {
      return parser.singleStatement();
    } catch (ParseCancellationException tooHasty) {
      parser.reset();
      parser.getInterpreter().setPredictionMode(PredictionMode.LL);
    }
    try {
      return parser.singleStatement();
    } catch (ParseCancellationException failure) {
      org.antlr.v4.runtime.Token culprit =
          ((RecognitionException) Objects.requireNonNull(failure.getCause())).getOffendingToken();
      boolean atEnd = culprit.getType() == SqlBaseLexer.EOF;
      Problem problem =
          Problem.of(
                  ErrorCode.SQL_ERROR,
                  "Syntax error at %s, in Spark's SQL.",
                  atEnd ? "the end" : "or near '" + culprit.getText() + "'")
              .withHint(
                  culprit.getType() == SqlBaseLexer.DOUBLEQUOTED_STRING
                      ? "To Spark, double quotes enclose a text. Put a name in backticks."
                      : "What runs on Spark must be written in its dialect.");
      throw failure(problem, atEnd ? text.length() : offsets[culprit.getStartIndex()]);
    }
  }

  SqlException failure(Problem problem, int position) {
    return new SqlException(problem, text, position, SqlException.Kind.STATEMENT, null);
  }

  private static CommonTokenStream lex(String text) {
    SqlBaseLexer lexer = new SqlBaseLexer(new UpperCaseCharStream(CharStreams.fromString(text)));
    lexer.removeErrorListeners();
    CommonTokenStream stream = new CommonTokenStream(lexer);
    stream.fill();
    return stream;
  }

  private static List<CommonToken> visible(CommonTokenStream stream) {
    return stream.getTokens().stream()
        .filter(token -> token.getChannel() == CommonToken.DEFAULT_CHANNEL)
        .map(CommonToken.class::cast)
        .toList();
  }

  private static int[] offsetsIn(String text) {
    return IntStream.iterate(
            0,
            offset -> offset <= text.length(),
            offset -> offset < text.length() ? text.offsetByCodePoints(offset, 1) : offset + 1)
        .toArray();
  }
}
