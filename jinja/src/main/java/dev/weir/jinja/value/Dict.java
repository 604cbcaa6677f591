package dev.weir.jinja.value;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Python's dict: keys keep their order, and {@code 1}, {@code 1.0} and {@code True} are one key.
 */
public final class Dict {
  private final Map<Object, Map.Entry<Object, Object>> entries = new LinkedHashMap<>();

  public @Nullable Object get(Object key) {
    Map.Entry<Object, Object> entry = entries.get(Equality.key(key));
    return entry == null ? null : entry.getValue();
  }

  /** Sets an item, whose key and value must be template values, and returns this dict. */
  @CanIgnoreReturnValue
  public Dict put(Object key, Object value) {
    Object identity = Equality.key(key);
    Map.Entry<Object, Object> old = entries.put(identity, Map.entry(key, value));
    if (old == null) {
      Sizes.checkItems(entries.size());
    } else if (!(key instanceof String)) {
      entries.put(identity, Map.entry(old.getKey(), value));
    }
    return this;
  }

  /** Sets every item of the other dict, and returns this one. */
  @CanIgnoreReturnValue
  public Dict putAll(Dict other) {
    for (Map.Entry<Object, Object> entry : other.entries()) {
      put(entry.getKey(), entry.getValue());
    }
    return this;
  }

  @CanIgnoreReturnValue
  public @Nullable Object remove(Object key) {
    Map.Entry<Object, Object> entry = entries.remove(Equality.key(key));
    return entry == null ? null : entry.getValue();
  }

  public void clear() {
    entries.clear();
  }

  public int size() {
    return entries.size();
  }

  /** A live, read-only view of the items. */
  public Collection<Map.Entry<Object, Object>> entries() {
    return Collections.unmodifiableCollection(entries.values());
  }

  /** A new list of the keys. */
  public List<Object> keys() {
    List<Object> keys = new ArrayList<>(entries.size());
    for (Map.Entry<Object, Object> entry : entries.values()) {
      keys.add(entry.getKey());
    }
    return keys;
  }

  /** A dict of template values under the given names, such as the keywords of a call. */
  public static Dict of(Map<String, ?> values) {
    Dict dict = new Dict();
    for (Map.Entry<String, ?> entry : values.entrySet()) {
      dict.put(entry.getKey(), entry.getValue());
    }
    return dict;
  }
}
