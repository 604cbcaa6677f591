package dev.weir.jinja.value;

import java.util.AbstractList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Python's range, no longer than Jinja's sandbox allows. */
public record Range(long start, long stop, long step) implements TemplateObject {
  private static final int MAX_LENGTH = 100_000;

  public Range {
    if (step == 0) {
      throw new TemplateException("range() step must not be zero");
    }
    if (((double) stop - start) / step > MAX_LENGTH) {
      throw new TemplateException(
          TemplateException.Kind.LIMIT, "a range may have at most " + MAX_LENGTH + " items");
    }
  }

  @Override
  public List<Object> elements() {
    boolean empty = step > 0 ? stop <= start : stop >= start;
    int size = empty ? 0 : (int) ((stop - start - Long.signum(step)) / step + 1);
    return new AbstractList<>() {
      @Override
      public Object get(int index) {
        return start + index * step;
      }

      @Override
      public int size() {
        return size;
      }
    };
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "start" -> start;
      case "stop" -> stop;
      case "step" -> step;
      default -> null;
    };
  }

  @Override
  public String typeName() {
    return "range";
  }

  @Override
  public String repr() {
    return "range(" + start + ", " + stop + (step == 1 ? "" : ", " + step) + ")";
  }
}
