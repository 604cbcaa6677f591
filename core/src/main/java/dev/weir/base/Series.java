package dev.weir.base;

import java.util.List;

/**
 * One measure of a load's deliveries, oldest first. The last is the one that was judged.
 *
 * @param values one for each of the deliveries
 */
public record Series(String measure, List<String> deliveries, List<Double> values) {
  public Series {
    deliveries = List.copyOf(deliveries);
    values = List.copyOf(values);
  }
}
