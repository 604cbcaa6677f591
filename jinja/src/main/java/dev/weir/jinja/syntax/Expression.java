package dev.weir.jinja.syntax;

import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.Operator;
import dev.weir.jinja.value.Text;
import dev.weir.jinja.value.Tuple;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed expression. */
public sealed interface Expression {
  int line();

  /** A string, number, bool or None. */
  record Constant(int line, Object value) implements Expression {}

  /** A variable. */
  record Name(int line, String name) implements Expression {}

  /** A list, tuple or dict written out, or the operands of {@code ~}. */
  record Group(int line, Shape shape, List<Expression> elements) implements Expression {}

  /** What a group makes of its elements. A dict's are keys and values in turn. */
  enum Shape {
    LIST,
    TUPLE,
    DICT,
    CONCATENATION;

    /** The value of a group, given a new list of the values of its elements. */
    public Object make(List<Object> values) {
      if (this == DICT) {
        Dict dict = new Dict();
        for (int index = 0; index < values.size(); index += 2) {
          dict.put(values.get(index), values.get(index + 1));
        }
        return dict;
      }
      return this == LIST ? values : this == TUPLE ? new Tuple(values) : Text.join("", values);
    }
  }

  /** {@code owner.name}. */
  record Attribute(int line, Expression owner, String name) implements Expression {}

  /** {@code owner[key]}. */
  record Item(int line, Expression owner, Expression key) implements Expression {}

  /** {@code owner[start:stop:step]}; a part that is left out is None. */
  record Slice(int line, Expression owner, Expression start, Expression stop, Expression step)
      implements Expression {}

  /** {@code function(arguments)}. */
  record Call(int line, Expression function, List<Argument> arguments) implements Expression {}

  /**
   * One argument of a call.
   *
   * @param label its keyword; empty if positional; {@code *} or {@code **} if it is spread
   */
  record Argument(String label, Expression value) {}

  /** The name and arguments of a filter or test. */
  record Application(int line, String name, List<Argument> arguments) {}

  /** {@code operand | filter}. */
  record Filter(int line, Expression operand, Application filter) implements Expression {}

  /** {@code operand is test}. */
  record Test(int line, Expression operand, Application test) implements Expression {}

  /** {@code not}, {@code -} or {@code +} before an operand. */
  record Unary(int line, String symbol, Expression operand) implements Expression {}

  /** Arithmetic on two operands. */
  record Binary(int line, Operator operator, Expression left, Expression right)
      implements Expression {}

  /** {@code or}, which stops at a true left operand, or {@code and}, which stops at a false one. */
  record Logical(int line, boolean stopsAt, Expression left, Expression right)
      implements Expression {}

  /** A chain such as {@code a < b <= c}, with one operand more than it has symbols. */
  record Comparison(int line, List<String> symbols, List<Expression> operands)
      implements Expression {}

  /** {@code chosen if condition else otherwise}. */
  record Conditional(
      int line, Expression condition, Expression chosen, @Nullable Expression otherwise)
      implements Expression {}
}
