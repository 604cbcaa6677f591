package dev.weir.jinja.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A parsed statement. A target, which is assigned to, is a name, a tuple of targets, or an
 * attribute of a name.
 */
public sealed interface Statement {
  int line();

  /** Text outside any tag. */
  record Data(int line, String text) implements Statement {}

  /** An expression whose value is output. */
  record Print(int line, Expression value) implements Statement {}

  /** An expression whose value is dropped. */
  record Do(int line, Expression value) implements Statement {}

  /** The {@code if} and {@code elif} branches, then the {@code else} body. */
  record If(int line, List<Branch> branches, List<Statement> otherwise) implements Statement {}

  /** A condition and what runs if it holds. */
  record Branch(Expression condition, List<Statement> body) {}

  /** A loop. */
  record For(
      int line,
      Expression target,
      Expression iterable,
      @Nullable Expression condition,
      boolean recursive,
      List<Statement> body,
      List<Statement> otherwise)
      implements Statement {}

  /** {@code break} or {@code continue}. */
  record Jump(int line, boolean leavesLoop) implements Statement {}

  /** {@code set target = value}. */
  record Assign(int line, Expression target, Expression value) implements Statement {}

  /** A set block; or, with no target, a filter block, which outputs its result. */
  record Capture(
      int line,
      @Nullable Expression target,
      List<Expression.Application> filters,
      List<Statement> body)
      implements Statement {}

  /** A body with a scope of its own, whose first values are computed outside it. */
  record With(int line, List<Assign> assignments, List<Statement> body) implements Statement {}

  /** The definition of a macro. */
  record Macro(int line, String name, List<Parameter> parameters, Body body) implements Statement {}

  /** A call that is given a body as its {@code caller}. */
  record CallBlock(int line, Expression.Call call, Macro caller) implements Statement {}

  /** A macro's parameter and its default. */
  record Parameter(String name, @Nullable Expression fallback) {
    public static List<String> names(List<Parameter> parameters) {
      List<String> names = new ArrayList<>();
      for (Parameter parameter : parameters) {
        names.add(parameter.name());
      }
      return names;
    }
  }

  /** Statements that can run as a macro, which takes the special arguments that it mentions. */
  record Body(
      List<Statement> statements, boolean usesVarargs, boolean usesKwargs, boolean usesCaller) {}
}
