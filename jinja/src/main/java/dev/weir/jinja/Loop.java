package dev.weir.jinja;

import dev.weir.jinja.syntax.Expression;
import dev.weir.jinja.syntax.Statement;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Sizes;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Tuple;
import dev.weir.jinja.value.Undefined;
import dev.weir.jinja.value.Values;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code loop} variable. It reads ahead only when asked about what is to come, so a loop's
 * condition sees what earlier turns did.
 */
final class Loop implements Callable {
  private final Statement.For statement;
  private final Evaluator evaluator;
  private final Scope outer;
  private final Iterator<?> source;
  private final int depth;
  private final Deque<Object> ahead = new ArrayDeque<>();
  private long index = -1;
  private @Nullable Object previous;
  private @Nullable Object current;
  private @Nullable Tuple lastChanged;

  Loop(Statement.For statement, Evaluator evaluator, Scope outer, Object iterable, int depth) {
    this.statement = statement;
    this.evaluator = evaluator;
    this.outer = outer;
    this.source = Values.iterator(iterable);
    this.depth = depth;
  }

  /** The scope of the next turn; null after the last. */
  @Nullable Scope nextTurn() {
    if (!hasNext()) {
      return null;
    }
    previous = current;
    current = ahead.removeFirst();
    index++;
    Scope scope = scopeOf(current);
    scope.set("loop", this);
    return scope;
  }

  private Scope scopeOf(Object element) {
    Scope scope = new Scope(outer);
    evaluator.assign(statement.target(), element, scope);
    return scope;
  }

  private boolean hasNext() {
    return !ahead.isEmpty() || readAhead();
  }

  private boolean readAhead() {
    Expression condition = statement.condition();
    while (source.hasNext()) {
      evaluator.run().spend(1);
      Object element = source.next();
      if (condition == null || Values.truthy(evaluator.evaluate(condition, scopeOf(element)))) {
        ahead.addLast(element);
        return true;
      }
    }
    return false;
  }

  private long remaining() {
    while (readAhead()) {
      Sizes.checkItems(ahead.size());
    }
    return ahead.size();
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "index" -> index + 1;
      case "index0" -> index;
      case "first" -> index == 0;
      case "last" -> !hasNext();
      case "length" -> index + 1 + remaining();
      case "revindex" -> remaining() + 1;
      case "revindex0" -> remaining();
      case "depth" -> depth + 1L;
      case "depth0" -> (long) depth;
      case "previtem" -> previous != null ? previous : new Undefined("there is no previous item");
      case "nextitem" -> hasNext() ? ahead.getFirst() : new Undefined("there is no next item");
      case "cycle" -> (Callable) arguments -> cycle(arguments.positional());
      case "changed" -> (Callable) arguments -> changed(new Tuple(arguments.positional()));
      default -> null;
    };
  }

  private Object cycle(List<Object> items) {
    if (items.isEmpty()) {
      throw new TemplateException("no items for cycling given");
    }
    return items.get((int) (index % items.size()));
  }

  private boolean changed(Tuple values) {
    boolean changed = lastChanged == null || !Values.equal(lastChanged, values);
    lastChanged = values;
    return changed;
  }

  @Override
  public Object call(Arguments arguments) {
    if (!statement.recursive()) {
      throw new TemplateException("a loop must be marked 'recursive' to be called");
    }
    Output output = new Output(evaluator.run().environment().limits());
    Loop inner =
        new Loop(statement, evaluator, outer, arguments.only("loop", "iterable"), depth + 1);
    new Executor(evaluator, output).loop(statement, inner, outer);
    return output.text();
  }

  @Override
  public Integer length() {
    return (int) (index + 1 + remaining());
  }

  @Override
  public String typeName() {
    return "LoopContext";
  }

  @Override
  public String repr() {
    return "<LoopContext " + (index + 1) + "/" + length() + ">";
  }
}
