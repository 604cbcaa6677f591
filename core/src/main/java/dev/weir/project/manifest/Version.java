package dev.weir.project.manifest;

import dev.weir.project.yaml.Yaml;
import java.math.BigDecimal;
import java.util.Comparator;

/**
 * Which version of a model a node is.
 *
 * @param own its {@code v}: text or a number
 */
public record Version(Yaml own, Yaml latest) {
  /** Orders versions as numbers where both are, and otherwise as text. */
  public static final Comparator<Yaml> ORDER =
      (left, right) ->
          isNumber(left) && isNumber(right)
              ? new BigDecimal(left.text()).compareTo(new BigDecimal(right.text()))
              : left.text().compareTo(right.text());

  private static boolean isNumber(Yaml version) {
    return version.text().matches("[0-9]+(\\.[0-9]+)?");
  }

  public String text() {
    return own.text();
  }

  public boolean isLatest() {
    return ORDER.compare(own, latest) == 0;
  }
}
