package dev.weir.base;

import org.jspecify.annotations.Nullable;

/**
 * Says that a column holds personal data.
 *
 * @param subject the kind of person whom the column's value identifies, such as {@code customer}
 * @param mask null if the value is stored as it is
 */
public record PiiTag(String column, @Nullable String subject, @Nullable Mask mask) {
  public PiiTag withColumn(String name) {
    return new PiiTag(name, subject, mask);
  }
}
