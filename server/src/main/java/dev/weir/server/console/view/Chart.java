package dev.weir.server.console.view;

import dev.weir.base.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What charts.js draws.
 *
 * @param marked the places of the values that stand out in another colour
 */
public record Chart(
    Type type, String title, List<String> labels, List<Series> series, List<Integer> marked) {
  /** The stylesheet has so many colours. */
  public static final int MOST_SERIES = 6;

  /** How the values are drawn. */
  public enum Type {
    BAR,
    LINE,
    HISTOGRAM
  }

  /** One value for each label. */
  public record Series(String name, List<? extends @Nullable Number> values) {}

  public static Chart of(
      Type type, String title, List<String> labels, List<? extends @Nullable Number> values) {
    return new Chart(type, title, labels, List.of(new Series(title, values)), List.of());
  }

  public Chart marking(List<Integer> places) {
    return new Chart(type, title, labels, series, places);
  }

  public String json() {
    return Json.write(this);
  }
}
