package dev.weir.jinja.syntax;

import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Numbers;
import dev.weir.jinja.value.Operator;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Parses expressions, with Jinja's precedence, which is not quite Python's. */
final class ExpressionParser {
  private static final int OR = 1;
  private static final int AND = 2;
  private static final int NOT = 3;
  private static final int COMPARISON = 4;
  private static final int SUM = 5;
  private static final int CONCATENATION = 6;
  private static final int PRODUCT = 7;
  private static final int POWER = 8;

  private final Tokens tokens;

  ExpressionParser(Tokens tokens) {
    this.tokens = tokens;
  }

  Expression expression() {
    tokens.descend();
    Expression result = unconditional();
    while (tokens.take("if")) {
      Expression condition = unconditional();
      result =
          new Expression.Conditional(
              result.line(), condition, result, tokens.take("else") ? expression() : null);
    }
    tokens.ascend();
    return result;
  }

  /** An expression that leaves a following {@code if} alone. */
  Expression unconditional() {
    return operation(OR);
  }

  /** What the members of a tuple without brackets may be. */
  enum Member {
    ANY,
    UNCONDITIONAL,
    PRIMARY
  }

  /** One expression, or several between commas as a tuple. */
  Expression tuple(Member member) {
    Expression first = member(member);
    if (!tokens.at(",")) {
      return first;
    }
    List<Expression> elements = new ArrayList<>(List.of(first));
    while (tokens.take(",")
        && !tokens.at(Token.Kind.END)
        && !tokens.at(Token.Kind.END_OF_TEXT)
        && !tokens.at(")")) {
      elements.add(member(member));
    }
    return new Expression.Group(first.line(), Expression.Shape.TUPLE, List.copyOf(elements));
  }

  private Expression member(Member member) {
    return member == Member.ANY
        ? expression()
        : member == Member.PRIMARY ? primary() : unconditional();
  }

  private Expression operation(int loosest) {
    Expression left;
    if (loosest <= NOT && tokens.at("not")) {
      tokens.descend();
      left = new Expression.Unary(tokens.next().line(), "not", operation(NOT));
      tokens.ascend();
    } else {
      left = filters(signed());
    }
    for (int level = precedence(); level >= loosest; level = precedence()) {
      if (level == COMPARISON) {
        left = comparison(left);
      } else if (level == CONCATENATION) {
        List<Expression> parts = new ArrayList<>(List.of(left));
        while (tokens.take("~")) {
          parts.add(operation(PRODUCT));
        }
        left =
            new Expression.Group(left.line(), Expression.Shape.CONCATENATION, List.copyOf(parts));
      } else {
        Token symbol = tokens.next();
        Expression right = operation(level + 1);
        left =
            level <= AND
                ? new Expression.Logical(symbol.line(), level == OR, left, right)
                : new Expression.Binary(symbol.line(), operator(symbol.text()), left, right);
      }
    }
    return left;
  }

  private int precedence() {
    if (!tokens.at(Token.Kind.SYMBOL) && !tokens.at(Token.Kind.NAME)) {
      return 0;
    }
    return switch (tokens.current().text()) {
      case "or" -> OR;
      case "and" -> AND;
      case "==", "!=", "<", "<=", ">", ">=", "in" -> COMPARISON;
      case "not" -> tokens.following().is("in") ? COMPARISON : 0;
      case "+", "-" -> SUM;
      case "~" -> CONCATENATION;
      case "*", "/", "//", "%" -> PRODUCT;
      case "**" -> POWER;
      default -> 0;
    };
  }

  private static Operator operator(String symbol) {
    for (Operator operator : Operator.values()) {
      if (operator.symbol().equals(symbol)) {
        return operator;
      }
    }
    throw new IllegalArgumentException(symbol);
  }

  private Expression comparison(Expression first) {
    List<String> symbols = new ArrayList<>();
    List<Expression> operands = new ArrayList<>(List.of(first));
    while (precedence() == COMPARISON) {
      symbols.add(tokens.take("not") ? "not " + tokens.next().text() : tokens.next().text());
      operands.add(operation(SUM));
    }
    return new Expression.Comparison(first.line(), List.copyOf(symbols), List.copyOf(operands));
  }

  private Expression signed() {
    if (!tokens.at("-") && !tokens.at("+")) {
      return postfix(primary());
    }
    Token sign = tokens.next();
    tokens.descend();
    Expression operand = signed();
    tokens.ascend();
    return new Expression.Unary(sign.line(), sign.text(), operand);
  }

  Expression primary() {
    int line = tokens.line();
    if (tokens.at(Token.Kind.NAME)) {
      String name = tokens.next().text();
      return switch (name) {
        case "true", "True" -> new Expression.Constant(line, true);
        case "false", "False" -> new Expression.Constant(line, false);
        case "none", "None" -> new Expression.Constant(line, None.NONE);
        default -> new Expression.Name(line, name);
      };
    } else if (tokens.at(Token.Kind.STRING)) {
      StringBuilder joined = new StringBuilder();
      while (tokens.at(Token.Kind.STRING)) {
        joined.append(tokens.next().text());
      }
      return new Expression.Constant(line, joined.toString());
    } else if (tokens.at(Token.Kind.INTEGER) || tokens.at(Token.Kind.FLOAT)) {
      return new Expression.Constant(line, number(tokens.next()));
    }
    tokens.descend();
    Expression group = brackets(line);
    tokens.ascend();
    return group;
  }

  private Object number(Token token) {
    String text = token.text();
    Object number;
    try {
      number =
          token.kind() == Token.Kind.FLOAT
              ? Numbers.parseFloat(text)
              : Numbers.parseInteger(text, 0);
    } catch (TemplateException tooLarge) {
      throw tokens.error(token.line(), tooLarge.reason());
    }
    boolean leadingZero =
        token.kind() == Token.Kind.INTEGER
            && text.startsWith("0")
            && Numbers.digitsEnd(text, 0, 10) == text.length();
    if (number == null || (leadingZero && Values.truthy(number))) {
      throw tokens.error(token.line(), "'" + text + "' is not a valid number");
    }
    return number;
  }

  private Expression brackets(int line) {
    List<Expression> elements = new ArrayList<>();
    if (tokens.take("(")) {
      Expression inner =
          tokens.at(")")
              ? new Expression.Group(line, Expression.Shape.TUPLE, List.of())
              : tuple(Member.ANY);
      tokens.expect(")");
      return inner;
    } else if (tokens.take("[")) {
      while (tokens.nextItem(elements.size(), "]")) {
        elements.add(expression());
      }
      return new Expression.Group(line, Expression.Shape.LIST, List.copyOf(elements));
    } else if (tokens.take("{")) {
      while (tokens.nextItem(elements.size(), "}")) {
        if (elements.isEmpty() && tokens.at("{")) {
          throw tokens.error(
              "'{{' cannot stand inside a tag or another '{{'; leave out the inner braces");
        }
        elements.add(expression());
        tokens.expect(":");
        elements.add(expression());
      }
      return new Expression.Group(line, Expression.Shape.DICT, List.copyOf(elements));
    }
    throw tokens.expected("an expression");
  }

  private Expression postfix(Expression operand) {
    Expression result = operand;
    while (true) {
      int line = tokens.line();
      if (tokens.take(".")) {
        result =
            tokens.at(Token.Kind.INTEGER)
                ? new Expression.Item(line, result, primary())
                : new Expression.Attribute(line, result, tokens.name());
      } else if (tokens.take("[")) {
        result = subscript(line, result);
        tokens.expect("]");
      } else if (tokens.at("(")) {
        result = new Expression.Call(line, result, arguments());
      } else {
        return result;
      }
    }
  }

  private Expression subscript(int line, Expression owner) {
    Expression omitted = new Expression.Constant(line, None.NONE);
    Expression start = tokens.at(":") ? omitted : tuple(Member.ANY);
    if (!tokens.take(":")) {
      return new Expression.Item(line, owner, start);
    }
    Expression stop = tokens.at(":") || tokens.at("]") ? omitted : expression();
    Expression step = tokens.take(":") && !tokens.at("]") ? expression() : omitted;
    return new Expression.Slice(line, owner, start, stop, step);
  }

  private Expression filters(Expression operand) {
    Expression result = operand;
    while (true) {
      int line = tokens.line();
      if (tokens.take("|")) {
        result = new Expression.Filter(line, result, filter());
      } else if (tokens.take("is")) {
        boolean negated = tokens.take("not");
        Expression test = new Expression.Test(line, result, test());
        result = negated ? new Expression.Unary(line, "not", test) : test;
      } else if (tokens.at("(")) {
        result = new Expression.Call(line, result, arguments());
      } else {
        return result;
      }
    }
  }

  Expression.Application filter() {
    return new Expression.Application(
        tokens.line(), dottedName(), tokens.at("(") ? arguments() : List.of());
  }

  private Expression.Application test() {
    Expression.Application test = filter();
    boolean bareArgument =
        !tokens.previous().is(")")
            && (tokens.at(Token.Kind.NAME)
                ? !tokens.at("else") && !tokens.at("or") && !tokens.at("and")
                : tokens.at(Token.Kind.STRING)
                    || tokens.at(Token.Kind.INTEGER)
                    || tokens.at(Token.Kind.FLOAT)
                    || tokens.at("[")
                    || tokens.at("{"));
    if (!bareArgument) {
      return test;
    } else if (tokens.at("is")) {
      throw tokens.error("tests cannot be chained with 'is'");
    }
    return new Expression.Application(
        test.line(), test.name(), List.of(new Expression.Argument("", postfix(primary()))));
  }

  private String dottedName() {
    StringBuilder name = new StringBuilder(tokens.name());
    while (tokens.take(".")) {
      name.append('.').append(tokens.name());
    }
    return name.toString();
  }

  private List<Expression.Argument> arguments() {
    List<Expression.Argument> arguments = new ArrayList<>();
    Set<String> labels = new HashSet<>();
    tokens.expect("(");
    while (tokens.nextItem(arguments.size(), ")")) {
      String label = "";
      if (tokens.at("*") || tokens.at("**")) {
        label = tokens.next().text();
      } else if (tokens.at(Token.Kind.NAME) && tokens.following().is("=")) {
        label = tokens.next().text();
        tokens.next();
      }
      if (labels.contains("**") || (label.isEmpty() && !labels.isEmpty())) {
        throw tokens.error("arguments must come in this order: positional, keyword and *, then **");
      } else if (!label.isEmpty() && !labels.add(label)) {
        throw tokens.error("the argument '" + label + "' is given twice");
      }
      arguments.add(new Expression.Argument(label, expression()));
    }
    return List.copyOf(arguments);
  }

  /** The parameters of a macro, with their brackets. */
  List<Statement.Parameter> signature() {
    List<Statement.Parameter> parameters = new ArrayList<>();
    Set<String> names = new HashSet<>();
    boolean defaults = false;
    tokens.expect("(");
    while (tokens.nextItem(parameters.size(), ")")) {
      String name = tokens.name();
      if (tokens.take(":")) {
        skipType();
      }
      Expression fallback = tokens.take("=") ? expression() : null;
      if (!names.add(name)) {
        throw tokens.error("the parameter '" + name + "' is named twice");
      } else if (defaults && fallback == null) {
        throw tokens.error(
            "the parameter '" + name + "' needs a default, as it follows one that has");
      }
      defaults = fallback != null;
      parameters.add(new Statement.Parameter(name, fallback));
    }
    return List.copyOf(parameters);
  }

  /** Passes a parameter's type, such as {@code Dict[str, int]}, which has no effect. */
  private void skipType() {
    tokens.expect(Token.Kind.NAME, "the name of a type");
    if (tokens.at("[")) {
      tokens.descend();
      tokens.next();
      for (int read = 0; tokens.nextItem(read, "]"); read++) {
        skipType();
      }
      tokens.ascend();
    }
  }
}
