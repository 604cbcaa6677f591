package dev.weir.lake;

import dev.weir.base.RelationName;
import dev.weir.lake.erasure.Erasure;
import dev.weir.lake.iceberg.Summary;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One consistent, immutable reading of the lake. Use it only while its lake is open. */
public final class LakeVersion implements Relations {
  private final Catalog catalog;
  private final CatalogState state;
  private final SortedSet<RelationName> names;
  private final Map<RelationName, RelationState> relations = new ConcurrentHashMap<>();
  private final Lazy<Map<String, StoredProvenance.Row>> prefetched;

  LakeVersion(Catalog catalog, CatalogState state) {
    this.catalog = catalog;
    this.state = state;
    this.prefetched = new Lazy<>(() -> catalog.prefetch(state));
    this.names = Collections.unmodifiableSortedSet(new TreeSet<>(state.pointers().keySet()));
  }

  /** The newest lake commit that it includes; empty before the first. */
  public OptionalLong commit() {
    return state.commit() == 0 ? OptionalLong.empty() : OptionalLong.of(state.commit());
  }

  @Override
  public SortedSet<RelationName> names() {
    return names;
  }

  @Override
  public Optional<Relation> find(RelationName name) {
    return stateOf(name).map(RelationState::asRelation);
  }

  /** Whether a relation's last change was made by another program. */
  public boolean isWrittenOutside(RelationName name) {
    Pointer pointer = state.pointers().get(name);
    CatalogState.Written written = state.written().get(name);
    return pointer != null && (written == null || !written.file().equals(pointer.original()));
  }

  /** Those of the lake as it is now, since an erasure holds in every version. */
  public List<Erasure> erasures() {
    return catalog.erasures().list();
  }

  CatalogState state() {
    return state;
  }

  Optional<RelationState> stateOf(RelationName name) {
    return Optional.ofNullable(state.pointers().get(name))
        .map(pointer -> relations.computeIfAbsent(name, unused -> open(pointer)))
        .or(() -> catalog.lenders().find(name));
  }

  private RelationState open(Pointer pointer) {
    CatalogState.Written written = state.written().get(pointer.name());
    Summary recorded =
        written != null && written.file().equals(pointer.original()) ? written.summary() : null;
    Content content = Content.stored(catalog.warehouse(), pointer.kind(), pointer.file(), recorded);
    return RelationState.of(
        pointer.name(),
        pointer.original() + "@" + (written == null ? 0 : written.commit()),
        content,
        new Lazy<>(() -> provenance(pointer.name(), content.summary().get(), written)));
  }

  /**
   * After an outside write the rows are no longer what the fingerprint stands for, but the load
   * state must last, or every file would be loaded again. A table made anew has no provenance.
   */
  private Provenance provenance(
      RelationName name, Summary now, CatalogState.@Nullable Written written) {
    if (written == null || !written.summary().uuid().equals(now.uuid())) {
      return Provenance.NONE;
    }
    StoredProvenance.Row row = prefetched.get().get(Pointer.key(name));
    Provenance provenance =
        row != null ? catalog.provenance(row) : catalog.provenance(name, written.commit());
    return written.summary().dataVersion().equals(now.dataVersion())
        ? provenance
        : provenance.withFingerprint(null);
  }
}
