package dev.weir.jinja.filter;

import dev.weir.jinja.builtin.Arithmetic;
import dev.weir.jinja.builtin.StringMethods;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.DictView;
import dev.weir.jinja.value.Generator;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Numbers;
import dev.weir.jinja.value.Operator;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Undefined;
import dev.weir.jinja.value.ValueSet;
import dev.weir.jinja.value.Values;
import java.math.BigInteger;
import java.util.Set;

/** Jinja's built-in tests, and its comparison operators, which are tests too. */
public final class Tests {
  private static final Set<String> PLAIN =
      Set.of(
          "boolean",
          "callable",
          "defined",
          "escaped",
          "even",
          "false",
          "filter",
          "float",
          "integer",
          "iterable",
          "lower",
          "mapping",
          "none",
          "number",
          "odd",
          "sequence",
          "string",
          "test",
          "true",
          "undefined",
          "upper");
  private static final Set<String> COMPARING =
      Set.of(
          "!=",
          "<",
          "<=",
          "==",
          ">",
          ">=",
          "divisibleby",
          "eq",
          "equalto",
          "ge",
          "greaterthan",
          "gt",
          "in",
          "le",
          "lessthan",
          "lt",
          "ne",
          "sameas");

  private Tests() {}

  public static boolean exists(String name) {
    return PLAIN.contains(name) || COMPARING.contains(name);
  }

  public static boolean apply(
      String name, Object value, Arguments arguments, FilterContext context) {
    if (PLAIN.contains(name)) {
      return arguments.none(name, plain(name, value, context));
    } else if (!COMPARING.contains(name)) {
      throw new TemplateException("no test named '" + name + "'");
    }
    String parameter = name.equals("in") ? "seq" : name.equals("divisibleby") ? "num" : "other";
    return compare(name, value, arguments.only(name, parameter), context);
  }

  /** Applies a comparison operator, or a test that takes one argument. */
  public static boolean compare(String name, Object left, Object right, FilterContext context) {
    if (!(right instanceof Dict || right instanceof ValueSet || right instanceof DictView)) {
      context.charge(right);
    }
    return switch (name) {
      case "==", "eq", "equalto" -> Values.equal(left, right);
      case "!=", "ne" -> !Values.equal(left, right);
      case "<", "lt", "lessthan" -> Values.less(left, right);
      case ">", "gt", "greaterthan" -> Values.less(right, left);
      case "<=", "le" -> Values.lessOrEqual(left, right);
      case ">=", "ge" -> Values.lessOrEqual(right, left);
      case "in" -> Values.contains(right, left);
      case "not in" -> !Values.contains(right, left);
      case "divisibleby" -> leaves(left, right, 0);
      default ->
          left == right
              || ((left instanceof Boolean || left instanceof Long || left instanceof String)
                  && left.equals(right));
    };
  }

  private static boolean plain(String name, Object value, FilterContext context) {
    return switch (name) {
      case "defined" -> !(value instanceof Undefined);
      case "undefined" -> value instanceof Undefined;
      case "none" -> value == None.NONE;
      case "boolean" -> value instanceof Boolean;
      case "true" -> value.equals(true);
      case "false" -> value.equals(false);
      case "integer" -> value instanceof Long || value instanceof BigInteger;
      case "float" -> value instanceof Double;
      case "number" -> Numbers.isNumber(value);
      case "string" -> value instanceof String;
      case "mapping" -> Values.mapping(value) != null;
      case "iterable" -> Values.isIterable(value);
      case "sequence" ->
          Values.isIterable(value)
              && !(value instanceof Generator
                  || value instanceof ValueSet
                  || value instanceof DictView);
      case "callable" -> value instanceof Callable || value instanceof Undefined;
      case "even" -> leaves(value, 2L, 0);
      case "odd" -> leaves(value, 2L, 1);
      case "lower", "upper" ->
          Values.truthy(StringMethods.call(Values.str(value), "is" + name, Arguments.of()));
      case "filter" -> value instanceof String text && context.hasFilter(text);
      case "test" -> value instanceof String text && context.hasTest(text);
      case "escaped" -> false;
      default -> throw new IllegalArgumentException(name);
    };
  }

  private static boolean leaves(Object dividend, Object divisor, long remainder) {
    return Values.equal(Arithmetic.apply(Operator.MODULO, dividend, divisor), remainder);
  }
}
