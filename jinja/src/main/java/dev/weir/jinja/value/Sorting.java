package dev.weir.jinja.value;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Python's stable sort. */
public final class Sorting {
  private Sorting() {}

  /** Which way to sort. Equal elements keep their order either way. */
  public enum Direction {
    ASCENDING,
    DESCENDING;

    /** The direction that a call's {@code reverse} argument asks for. */
    public static Direction of(Parameters parameters) {
      return parameters.flag("reverse") ? DESCENDING : ASCENDING;
    }
  }

  /** Sorts the elements in place by their keys, which are given in the same order. */
  public static void sort(List<Object> elements, List<Object> keys, Direction direction) {
    List<Keyed> keyed = new ArrayList<>(elements.size());
    for (int index = 0; index < elements.size(); index++) {
      keyed.add(new Keyed(keys.get(index), elements.get(index)));
    }
    try {
      keyed.sort(direction == Direction.ASCENDING ? null : Collections.reverseOrder());
    } catch (IllegalArgumentException inconsistent) {
      throw new TemplateException("cannot sort values that have no consistent order");
    }
    for (int index = 0; index < keyed.size(); index++) {
      elements.set(index, keyed.get(index).element());
    }
  }

  private record Keyed(Object key, Object element) implements Comparable<Keyed> {
    @Override
    public int compareTo(Keyed other) {
      return new Equality().order(key, other.key, 0);
    }
  }
}
