package dev.weir.jinja.builtin;

import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Numbers;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Values;
import java.util.ArrayList;
import java.util.List;

/** The bounds of a slice, fitted to a sequence as Python does. */
record Slice(int start, int stop, int step) {
  static Slice of(Object start, Object stop, Object step, int length) {
    int stride = step == None.NONE ? 1 : bound(step);
    if (stride == 0) {
      throw new TemplateException("slice step cannot be zero");
    }
    int lowest = stride < 0 ? -1 : 0;
    int highest = length + lowest;
    return new Slice(
        start == None.NONE ? (stride < 0 ? highest : lowest) : fit(bound(start), length, lowest),
        stop == None.NONE ? (stride < 0 ? lowest : highest) : fit(bound(stop), length, lowest),
        stride);
  }

  /** The part of a sequence that a method's {@code start} and {@code end} arguments select. */
  static Slice of(Parameters parameters, int length) {
    return of(
        parameters.get("start", None.NONE), parameters.get("end", None.NONE), None.NONE, length);
  }

  private static int bound(Object value) {
    if (!Numbers.isInteger(value)) {
      throw new TemplateException(
          "slice indices must be integers or None, not " + Values.typeName(value));
    }
    return (int) Numbers.toDouble(value);
  }

  private static int fit(int index, int length, int lowest) {
    return index < 0 ? Math.max(index + length, lowest) : Math.min(index, length + lowest);
  }

  List<Object> pick(List<?> elements) {
    List<Object> picked = new ArrayList<>();
    for (long index = start; step > 0 ? index < stop : index > stop; index += step) {
      picked.add(elements.get((int) index));
    }
    return picked;
  }
}
