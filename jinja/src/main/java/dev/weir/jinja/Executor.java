package dev.weir.jinja;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.weir.jinja.syntax.Expression;
import dev.weir.jinja.syntax.Statement;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Values;
import java.util.List;

/** Runs statements, writing to one output. */
final class Executor {
  /** How a statement ended. */
  enum Flow {
    NEXT,
    BREAK,
    CONTINUE,
    RETURN
  }

  private final Evaluator evaluator;
  private final Run run;
  private final Output output;
  private boolean inMacro;
  private Object result = None.NONE;

  Executor(Evaluator evaluator, Output output) {
    this.evaluator = evaluator;
    this.run = evaluator.run();
    this.output = output;
  }

  /** What a macro gives: its output, unless it returns a value. */
  Object macroBody(List<Statement> statements, Scope scope) {
    inMacro = true;
    return block(statements, scope) == Flow.RETURN ? result : output.text();
  }

  String text(List<Statement> statements, Scope scope) {
    block(statements, scope);
    return output.text();
  }

  @CanIgnoreReturnValue
  Flow block(List<Statement> statements, Scope scope) {
    for (int index = 0; index < statements.size(); index++) {
      Statement statement = statements.get(index);
      try {
        run.descend();
        Flow flow = execute(statement, scope);
        if (flow != Flow.NEXT) {
          return flow;
        }
      } catch (RuntimeException thrown) {
        throw evaluator.locate(thrown, statement.line());
      } finally {
        run.ascend();
      }
    }
    return Flow.NEXT;
  }

  private Flow execute(Statement statement, Scope scope) {
    if (statement instanceof Statement.Data data) {
      output.data(data);
    } else if (statement instanceof Statement.Print print) {
      if (returns(print.value(), scope)) {
        return Flow.RETURN;
      }
      output.value(evaluator.evaluate(print.value(), scope), print.line());
    } else if (statement instanceof Statement.Assign assign) {
      evaluator.assign(assign.target(), evaluator.evaluate(assign.value(), scope), scope);
    } else if (statement instanceof Statement.If choice) {
      return block(choose(choice, scope), scope);
    } else if (statement instanceof Statement.For loop) {
      return loop(
          loop,
          new Loop(loop, evaluator, scope, evaluator.evaluate(loop.iterable(), scope), 0),
          scope);
    } else if (statement instanceof Statement.Do action) {
      if (returns(action.value(), scope)) {
        return Flow.RETURN;
      }
      evaluator.evaluate(action.value(), scope);
    } else {
      return executeRare(statement, scope);
    }
    return Flow.NEXT;
  }

  private Flow executeRare(Statement statement, Scope scope) {
    if (statement instanceof Statement.Capture capture) {
      return capture(capture, scope);
    } else if (statement instanceof Statement.Jump jump) {
      return jump.leavesLoop() ? Flow.BREAK : Flow.CONTINUE;
    } else if (statement instanceof Statement.CallBlock block) {
      output.value(
          evaluator.call(block.call(), new Macro(block.caller(), evaluator, scope), scope),
          block.line());
    } else if (statement instanceof Statement.Macro macro) {
      scope.set(macro.name(), new Macro(macro, evaluator, scope));
    } else {
      Statement.With with = (Statement.With) statement;
      Scope inner = new Scope(scope);
      for (Statement.Assign assign : with.assignments()) {
        evaluator.assign(assign.target(), evaluator.evaluate(assign.value(), scope), inner);
      }
      return block(with.body(), inner);
    }
    return Flow.NEXT;
  }

  /** Takes the value of a plain {@code return(value)}, to spare it the cost of an exception. */
  private boolean returns(Expression expression, Scope scope) {
    if (inMacro
        && expression instanceof Expression.Call call
        && call.function() instanceof Expression.Name function
        && function.name().equals("return")
        && Renderer.RETURN.equals(evaluator.evaluate(function, scope))) {
      result = returned(evaluator.arguments(call.arguments(), call.line(), scope));
      return true;
    }
    return false;
  }

  static Object returned(Arguments arguments) {
    return arguments.only("return", "data");
  }

  private List<Statement> choose(Statement.If choice, Scope scope) {
    for (Statement.Branch branch : choice.branches()) {
      if (Values.truthy(evaluator.evaluate(branch.condition(), scope))) {
        return branch.body();
      }
    }
    return choice.otherwise();
  }

  @CanIgnoreReturnValue
  Flow loop(Statement.For statement, Loop loop, Scope scope) {
    // As in Jinja, the else body runs unless some turn reached its end.
    boolean completed = false;
    for (Scope turn = loop.nextTurn(); turn != null; turn = loop.nextTurn()) {
      Flow flow = block(statement.body(), turn);
      if (flow == Flow.RETURN) {
        return flow;
      } else if (flow == Flow.BREAK) {
        break;
      }
      completed |= flow == Flow.NEXT;
    }
    return completed ? Flow.NEXT : block(statement.otherwise(), new Scope(scope));
  }

  private Flow capture(Statement.Capture capture, Scope scope) {
    Output captured = new Output(run.environment().limits());
    Scope inner = new Scope(scope);
    Flow flow = new Executor(evaluator, captured).block(capture.body(), inner);
    if (flow != Flow.NEXT) {
      return flow;
    }
    Object value = captured.text();
    run.charge(value);
    for (Expression.Application filter : capture.filters()) {
      value = evaluator.filter(filter, value, inner);
    }
    Expression target = capture.target();
    if (target == null) {
      output.value(value, capture.line());
    } else {
      evaluator.assign(target, value, scope);
    }
    return Flow.NEXT;
  }
}
