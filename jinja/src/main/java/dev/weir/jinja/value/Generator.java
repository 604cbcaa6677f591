package dev.weir.jinja.value;

import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A Python iterator, such as {@code map} and {@code select} give. It can be read once, has no
 * length and is always true. It may be endless, so reading too many items from it fails.
 */
public final class Generator implements TemplateObject, Iterable<Object> {
  private final Supplier<@Nullable Object> source;
  private final int nesting;
  private @Nullable Object ahead;
  private int count;
  private double volume;

  /** A generator of the values that the source gives before its first null. */
  public Generator(Supplier<@Nullable Object> source, List<?> inputs) {
    int deepest = 0;
    for (Object input : inputs) {
      deepest = Math.max(deepest, input instanceof Generator generator ? generator.nesting : 0);
    }
    // Reading a generator reads its inputs, so a long chain of them would exhaust the stack.
    this.nesting = deepest + 1;
    Sizes.checkNesting(nesting);
    this.source = source;
  }

  public static Generator of(List<?> elements) {
    return new Generator(new Remaining(elements.iterator()), List.of());
  }

  @Override
  public Iterator<Object> iterator() {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        if (ahead == null) {
          ahead = source.get();
        }
        return ahead != null;
      }

      @Override
      public Object next() {
        Object value = hasNext() ? ahead : null;
        if (value == null) {
          throw new NoSuchElementException();
        }
        ahead = null;
        Sizes.checkItems(++count);
        // Items that grow, as those of accumulate can, must not fill the heap unnoticed.
        volume +=
            value instanceof String || Values.sequence(value) != null ? Values.length(value) : 0;
        Sizes.checkCharacters(volume / 4);
        return value;
      }
    };
  }

  @Override
  public Iterable<?> elements() {
    return this;
  }

  @Override
  public String typeName() {
    return "generator";
  }

  @Override
  public String repr() {
    return "<generator object>";
  }

  private record Remaining(Iterator<?> elements) implements Supplier<@Nullable Object> {
    @Override
    public @Nullable Object get() {
      return elements.hasNext() ? elements.next() : null;
    }
  }
}
