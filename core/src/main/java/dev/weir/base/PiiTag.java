package dev.weir.base;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Says that a column holds personal data.
 *
 * @param subject the kind of person whom the column's value identifies, such as {@code customer}
 * @param mask null if the value is stored as it is
 */
public record PiiTag(String column, @Nullable String subject, @Nullable Mask mask) {
  /** The masks of some tags, by their columns whatever the case. */
  public static SortedMap<String, Mask> masks(List<PiiTag> tags) {
    SortedMap<String, Mask> masks = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (PiiTag tag : tags) {
      if (tag.mask != null) {
        masks.put(tag.column, tag.mask);
      }
    }
    return masks;
  }

  public PiiTag withColumn(String name) {
    return new PiiTag(name, subject, mask);
  }
}
