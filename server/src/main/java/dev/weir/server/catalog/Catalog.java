package dev.weir.server.catalog;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.manifest.Manifest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The entries of one version of a project over one version of its lake. Immutable. */
public final class Catalog {
  private final Manifest manifest;
  private final List<TableEntry> entries;
  private final Map<String, TableEntry> byKey = new HashMap<>();
  private final Map<String, TableEntry> byId = new HashMap<>();
  private final Map<String, List<TableEntry>> children = new HashMap<>();

  Catalog(Manifest manifest, List<TableEntry> entries) {
    this.manifest = manifest;
    this.entries = List.copyOf(entries);
    for (TableEntry entry : entries) {
      byKey.put(fold(entry.key()), entry);
      if (entry.id() != null) {
        byId.put(entry.id(), entry);
      }
      for (String parent : entry.parents()) {
        children.computeIfAbsent(fold(parent), unused -> new ArrayList<>()).add(entry);
      }
    }
  }

  public Manifest manifest() {
    return manifest;
  }

  /** Each after the nodes that it names. */
  public List<TableEntry> entries() {
    return entries;
  }

  public Optional<TableEntry> find(String key) {
    return Optional.ofNullable(byKey.get(fold(key)));
  }

  public Optional<TableEntry> findNode(String id) {
    return Optional.ofNullable(byId.get(id));
  }

  /** Finds an entry by its key, or else by the name that runs show. */
  public TableEntry require(String written) {
    return find(written)
        .or(
            () ->
                entries.stream().filter(each -> each.name().equalsIgnoreCase(written)).findFirst())
        .orElseThrow(
            () ->
                Problem.of(ErrorCode.NODE_NOT_FOUND, "The catalog has no table '%s'.", written)
                    .suggesting(
                        written,
                        entries.stream()
                            .map(each -> written.contains(".") ? each.key() : each.name())
                            .toList())
                    .toException());
  }

  public List<TableEntry> parents(TableEntry entry) {
    return entry.parents().stream().flatMap(key -> find(key).stream()).toList();
  }

  public List<TableEntry> children(TableEntry entry) {
    return List.copyOf(children.getOrDefault(fold(entry.key()), List.of()));
  }

  private static String fold(String key) {
    return key.toLowerCase(Locale.ROOT);
  }
}
