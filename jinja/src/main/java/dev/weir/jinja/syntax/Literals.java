package dev.weir.jinja.syntax;

import dev.weir.jinja.value.Numbers;
import dev.weir.jinja.value.Position;
import dev.weir.jinja.value.TemplateException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of expressions that are only literals. */
public final class Literals {
  private Literals() {}

  /** As Python's {@code ast.literal_eval}; null if the text is not a literal. */
  public static @Nullable Object parse(String text) {
    Double real = Numbers.parseFloat(text);
    if (real != null && text.indexOf('.') >= 0) {
      // Python also has the forms .5 and 5., which Jinja lacks.
      return real;
    }
    try {
      for (Tokens tokens = Lexer.code(text, Position.UNKNOWN);
          !tokens.at(Token.Kind.END_OF_TEXT);
          tokens.next()) {
        if (tokens.at("true") || tokens.at("false") || tokens.at("none")) {
          return null;
        }
      }
      return valueOf(Parser.expression(text, Position.UNKNOWN));
    } catch (TemplateException notLiteral) {
      return null;
    }
  }

  static @Nullable Object valueOf(Expression expression) {
    if (expression instanceof Expression.Constant constant) {
      return constant.value();
    } else if (expression instanceof Expression.Unary unary
        && unary.operand() instanceof Expression.Constant constant
        && constant.value() instanceof Number number
        && !unary.symbol().equals("not")) {
      return unary.symbol().equals("-") ? Numbers.negate(number) : number;
    }
    if (!(expression instanceof Expression.Group group)
        || group.shape() == Expression.Shape.CONCATENATION) {
      return null;
    }
    List<Object> elements = new ArrayList<>();
    for (Expression element : group.elements()) {
      Object value = valueOf(element);
      if (value == null) {
        return null;
      }
      elements.add(value);
    }
    return group.shape().make(elements);
  }
}
