package dev.weir.jinja.library;

import dev.weir.jinja.builtin.Arithmetic;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Generator;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Operator;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.Sizes;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.TemplateObject;
import dev.weir.jinja.value.Tuple;
import dev.weir.jinja.value.Values;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Python's itertools. Its generators are lazy, so the endless ones can be cut with islice. */
final class Itertools implements TemplateObject {
  @Override
  public String typeName() {
    return "module";
  }

  @Override
  public @Nullable Callable attribute(String name) {
    return switch (name) {
      case "count" -> arguments -> count(arguments.bind(name, "start", "step"));
      case "cycle" -> arguments -> cycle(Values.list(arguments.only(name, "iterable")));
      case "repeat" -> arguments -> repeat(arguments.bind(name, "object", "times"));
      case "accumulate" ->
          arguments -> accumulate(arguments.bind(name, "iterable", "func", "initial"));
      case "chain" -> new Chain();
      case "compress" -> arguments -> compress(arguments.bind(name, "data", "selectors"));
      case "islice" ->
          arguments ->
              slice(
                  arguments.positional().size() == 2
                      ? Arguments.of(
                          arguments.positional().get(0), 0L, arguments.positional().get(1))
                      : arguments);
      case "starmap" -> arguments -> starMap(arguments.bind(name, "function", "iterable"));
      case "tee" -> arguments -> tee(arguments.bind(name, "iterable", "n"));
      case "zip_longest" ->
          arguments ->
              zip(
                  arguments.positional(),
                  keywords(arguments, name, "fillvalue").get("fillvalue", None.NONE));
      case "product" ->
          arguments ->
              Arrangements.product(
                  arguments.positional(), keywords(arguments, name, "repeat").integer("repeat", 1));
      case "permutations", "combinations", "combinations_with_replacement" ->
          arguments -> Arrangements.choose(name, arguments.bind(name, "iterable", "r"));
      default -> null;
    };
  }

  private static Parameters keywords(Arguments arguments, String function, String name) {
    return arguments.skip(arguments.positional().size()).bind(function, name);
  }

  /** A generator of what a function gives for 0, 1, 2 and so on, up to its first null. */
  private static Generator numbered(LongFunction<@Nullable Object> element, List<Object> inputs) {
    AtomicLong index = new AtomicLong();
    return new Generator(() -> element.apply(index.getAndIncrement()), inputs);
  }

  private static Generator count(Parameters parameters) {
    Object start = parameters.get("start", 0L);
    Object step = parameters.get("step", 1L);
    AtomicReference<Object> next = new AtomicReference<>(start);
    return new Generator(
        () -> next.getAndUpdate(last -> Arithmetic.apply(Operator.ADD, last, step)), List.of());
  }

  private static Generator cycle(List<Object> elements) {
    return numbered(
        index -> elements.isEmpty() ? null : elements.get((int) (index % elements.size())),
        List.of());
  }

  private static Generator repeat(Parameters parameters) {
    Object value = parameters.get("object");
    long times = parameters.integer("times", Long.MAX_VALUE);
    return numbered(index -> index < times ? value : null, List.of());
  }

  private static Generator accumulate(Parameters parameters) {
    Object function = parameters.optional("func");
    Object iterable = parameters.get("iterable");
    Iterator<?> elements = Values.iterator(iterable);
    AtomicReference<@Nullable Object> total = new AtomicReference<>(parameters.optional("initial"));
    return numbered(
        index -> {
          Object last = total.get();
          if (index == 0 && last != null) {
            return last;
          } else if (!elements.hasNext()) {
            return null;
          }
          Object next = elements.next();
          total.set(
              last == null
                  ? next
                  : function == null
                      ? Arithmetic.apply(Operator.ADD, last, next)
                      : Values.callable(function).call(Arguments.of(last, next)));
          return total.get();
        },
        List.of(iterable));
  }

  private static Generator compress(Parameters parameters) {
    List<Object> inputs = List.of(parameters.get("data"), parameters.get("selectors"));
    Iterator<Object> pairs = zip(inputs, null).iterator();
    return new Generator(
        () -> {
          while (pairs.hasNext()) {
            List<Object> pair = Values.list(pairs.next());
            if (Values.truthy(pair.get(1))) {
              return pair.get(0);
            }
          }
          return null;
        },
        inputs);
  }

  private static Generator slice(Arguments arguments) {
    Parameters parameters = arguments.bind("islice", "iterable", "start", "stop", "step");
    long start = parameters.integer("start", 0);
    long stop = parameters.integer("stop", Long.MAX_VALUE);
    long step = parameters.integer("step", 1);
    if (start < 0 || stop < 0 || step < 1) {
      throw new TemplateException("islice() needs bounds of 0 or more and a step of 1 or more");
    }
    Iterator<?> elements = Values.iterator(parameters.get("iterable"));
    AtomicLong read = new AtomicLong();
    return new Generator(
        () -> {
          while (read.get() < stop && elements.hasNext()) {
            Object element = elements.next();
            long past = read.getAndIncrement() - start;
            if (past >= 0 && past % step == 0) {
              return element;
            }
          }
          return null;
        },
        List.of(parameters.get("iterable")));
  }

  private static Generator starMap(Parameters parameters) {
    Callable function = Values.callable(parameters.get("function"));
    Iterator<?> rows = Values.iterator(parameters.get("iterable"));
    return new Generator(
        () ->
            rows.hasNext() ? function.call(Arguments.of(Values.list(rows.next()), Map.of())) : null,
        List.of(parameters.get("iterable")));
  }

  private static Tuple tee(Parameters parameters) {
    List<Object> elements = parameters.list("iterable");
    List<Object> copies = new ArrayList<>();
    for (int left = Sizes.checkItems((double) parameters.integer("n", 2)); left > 0; left--) {
      copies.add(Generator.of(elements));
    }
    return new Tuple(copies);
  }

  /** Tuples up to the end of the shortest iterable, or of the longest if there is a fill. */
  static Generator zip(List<Object> iterables, @Nullable Object fill) {
    List<Iterator<?>> columns = new ArrayList<>();
    for (Object iterable : iterables) {
      columns.add(Values.iterator(iterable));
    }
    return new Generator(
        () -> {
          List<Object> row = new ArrayList<>();
          boolean any = false;
          for (Iterator<?> column : columns) {
            any |= column.hasNext();
            Object element = column.hasNext() ? column.next() : fill;
            if (element == null) {
              return null;
            }
            row.add(element);
          }
          return any ? new Tuple(row) : null;
        },
        iterables);
  }

  private static final class Chain implements Callable {
    @Override
    public Object call(Arguments arguments) {
      return chain(arguments.positional());
    }

    @Override
    public @Nullable Callable attribute(String name) {
      return name.equals("from_iterable")
          ? arguments -> chain(Values.list(arguments.only(name, "iterable")))
          : null;
    }

    private static Generator chain(List<Object> iterables) {
      Deque<Iterator<?>> parts = new ArrayDeque<>();
      for (Object iterable : iterables) {
        parts.add(Values.iterator(iterable));
      }
      return new Generator(
          () -> {
            while (!parts.isEmpty() && !parts.getFirst().hasNext()) {
              parts.removeFirst();
            }
            return parts.isEmpty() ? null : parts.getFirst().next();
          },
          iterables);
    }
  }
}
