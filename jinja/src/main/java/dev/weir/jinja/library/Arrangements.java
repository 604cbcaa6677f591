package dev.weir.jinja.library;

import dev.weir.jinja.value.Generator;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.Sizes;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Tuple;
import dev.weir.jinja.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/** The products, permutations and combinations of itertools, in Python's order. */
final class Arrangements {
  private final String kind;
  private final List<List<Object>> pools;
  private final int[] chosen;
  private final BitSet taken = new BitSet();
  private final List<Object> tuples = new ArrayList<>();

  private Arrangements(String kind, List<List<Object>> pools) {
    Sizes.checkNesting(pools.size());
    this.kind = kind;
    this.pools = pools;
    this.chosen = new int[pools.size()];
  }

  static Generator product(List<Object> iterables, long repeat) {
    List<List<Object>> once = iterables.stream().map(Values::list).toList();
    List<List<Object>> pools = new ArrayList<>();
    for (int left = count(repeat); left > 0; left--) {
      pools.addAll(once);
    }
    return pools.contains(List.of())
        ? Generator.of(List.of())
        : new Arrangements("product", pools).all();
  }

  static Generator choose(String kind, Parameters parameters) {
    List<Object> pool = parameters.list("iterable");
    long size =
        kind.equals("permutations")
            ? parameters.integer("r", pool.size())
            : parameters.integer("r");
    if (size > pool.size() && !kind.endsWith("replacement")) {
      return Generator.of(List.of());
    }
    return new Arrangements(kind, Collections.nCopies(count(size), pool)).all();
  }

  private static int count(long places) {
    if (places < 0) {
      throw new TemplateException("the length of each tuple must not be negative");
    }
    Sizes.checkNesting((int) Math.min(places, Integer.MAX_VALUE));
    return (int) places;
  }

  private Generator all() {
    fill(0);
    return Generator.of(tuples);
  }

  private void fill(int place) {
    if (place == chosen.length) {
      Object[] elements = new Object[place];
      Arrays.setAll(elements, index -> pools.get(index).get(chosen[index]));
      tuples.add(Tuple.of(elements));
      Sizes.checkItems((double) tuples.size() * Math.max(1, place / 2));
      return;
    }
    boolean distinctAscending = kind.equals("combinations");
    int first =
        place == 0 || !kind.startsWith("combinations")
            ? 0
            : chosen[place - 1] + (distinctAscending ? 1 : 0);
    // A combination must leave enough later elements for its remaining places.
    int end = pools.get(place).size() - (distinctAscending ? chosen.length - place - 1 : 0);
    for (int index = first; index < end; index++) {
      chosen[place] = index;
      if (!taken.get(index)) {
        taken.set(index, kind.equals("permutations"));
        fill(place + 1);
        taken.clear(index);
      }
    }
  }
}
