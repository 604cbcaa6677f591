package dev.weir.project.manifest;

import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A node's settings. Each value remembers the file and line that set it. Immutable. */
public final class Config {
  public static final Config EMPTY = new Config(Map.of(), Map.of());

  private static final Set<String> APPENDED = Set.of("tags", "pre-hook", "post-hook", "packages");
  private static final Set<String> UPDATED =
      Set.of(
          "meta",
          "column_types",
          "quoting",
          NodeEngines.SETTINGS,
          "docs",
          "contract",
          "grants",
          "snapshot_meta_column_names");

  private final Map<String, Yaml> values;

  /**
   * The last value that the project wrote for each key, before any rendering of dbt_project.yml.
   */
  private final Map<String, Yaml> written;

  private Config(Map<String, Yaml> values, Map<String, Yaml> written) {
    this.values = values;
    this.written = written;
  }

  /**
   * Lays a more specific level over this one, by dbt's rules: tags and hooks add up, {@code meta}
   * and its like merge key by key, and any other value replaces.
   */
  public Config with(Map<String, Yaml> level) {
    return with(level, level);
  }

  /** Lays a level over this one, of which the project wrote other text, or only a part. */
  public Config with(Map<String, Yaml> level, Map<String, Yaml> asWritten) {
    if (level.isEmpty()) {
      return this;
    }
    Map<String, Yaml> merged = new TreeMap<>(values);
    level.forEach(
        (spelling, value) -> {
          String key = canonical(spelling);
          merged.put(key, merge(key, merged.get(key), value.withKey(key)));
        });
    Map<String, Yaml> texts = new TreeMap<>(written);
    asWritten.forEach((spelling, value) -> texts.put(canonical(spelling), value));
    return new Config(merged, texts);
  }

  /** Hooks have two spellings. */
  private static String canonical(String key) {
    return key.equals("pre_hook") || key.equals("post_hook") ? key.replace('_', '-') : key;
  }

  private static Yaml merge(String key, @Nullable Yaml general, Yaml specific) {
    if (APPENDED.contains(key)) {
      List<Yaml> items = new ArrayList<>(general == null ? List.of() : general.items());
      items.addAll(specific.oneOrMore());
      return Yaml.list(key, items, specific.location());
    }
    if (UPDATED.contains(key)) {
      Map<String, Yaml> entries =
          new LinkedHashMap<>(general == null ? Map.of() : general.entries());
      entries.putAll(specific.entries());
      return Yaml.mapping(key, entries, specific.location());
    }
    return specific;
  }

  /** The value of a key, unless it is unset or null. */
  public Optional<Yaml> find(String key) {
    return Optional.ofNullable(values.get(canonical(key))).filter(value -> !value.isNull());
  }

  public Optional<Yaml> meta(String key) {
    return find("meta").flatMap(meta -> meta.find(key));
  }

  /** One of Weir's own settings, which may stand in the config or in its {@code meta}. */
  public Optional<Yaml> findOrMeta(String key) {
    return find(key).or(() -> meta(key));
  }

  /** Each term of {@code sort_by} as written, such as {@code updated_at desc}. */
  public List<String> sortBy() {
    return findOrMeta("sort_by").map(Yaml::texts).orElse(List.of());
  }

  public boolean isEnabled() {
    return find("enabled").map(Yaml::flag).orElse(true);
  }

  public List<String> tags() {
    List<String> all = find("tags").map(Yaml::texts).orElse(List.of());
    return all.size() < 2 ? all : List.copyOf(new LinkedHashSet<>(all));
  }

  /** Every value, each with its key, in the order of the keys. */
  public Collection<Yaml> values() {
    return Collections.unmodifiableCollection(values.values());
  }

  /** A fresh copy as plain values, in the order of the keys. */
  public Map<String, @Nullable Object> plain() {
    Map<String, @Nullable Object> plain = new LinkedHashMap<>();
    values.forEach((key, value) -> plain.put(key, value.plain()));
    return plain;
  }

  /**
   * The hooks of one side in the order in which they run: those outside the transaction outermost.
   */
  public List<Hook> hooks(Hook.When when) {
    List<Yaml> hooks = find(when.key()).map(Yaml::items).orElse(List.of());
    return hooks.isEmpty()
        ? List.of()
        : hooks.stream()
            .map(Hook::of)
            .sorted(Comparator.comparing(hook -> hook.transaction() == (when == Hook.When.PRE)))
            .toList();
  }

  /** The node's own {@code full_refresh}, which wins over the flag. */
  public Optional<Boolean> fullRefresh() {
    return find("full_refresh").map(Yaml::flag);
  }

  /** Whether {@code persist_docs} is on for a part: {@code relation} or {@code columns}. */
  public boolean persistsDocs(String part) {
    return find("persist_docs").flatMap(docs -> docs.find(part)).map(Yaml::flag).orElse(false);
  }

  /** dbt's {@code unrendered_config}, by which two states of a project are compared. */
  public Map<String, @Nullable Object> unrendered() {
    Map<String, @Nullable Object> plain = new LinkedHashMap<>();
    written.forEach((key, value) -> plain.put(key, value.plain()));
    return plain;
  }
}
