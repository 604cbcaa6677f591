package dev.weir.lake;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The lakes of other targets, which are only ever read. A relation of one has its name here with a
 * suffix to its schema, such as {@code main__of_prod.orders}. Each lake is opened when first named,
 * and shows one version from then on. Thread-safe.
 */
public final class Lenders implements AutoCloseable {
  private static final String MARK = "__of_";

  private final Map<String, Supplier<LakeSettings>> targets;
  private final Map<String, Open> opened = new TreeMap<>();

  private record Open(Lake lake, LakeVersion version) {}

  private record Redirected(Relations lake, Function<RelationName, Optional<RelationName>> meaning)
      implements Relations {
    @Override
    public SortedSet<RelationName> names() {
      return lake.names();
    }

    @Override
    public Optional<Relation> find(RelationName name) {
      return meaning.apply(name).flatMap(lake::find);
    }
  }

  /**
   * @param targets by name in lower case
   */
  Lenders(Map<String, Supplier<LakeSettings>> targets) {
    this.targets = targets;
  }

  /** The name under which a relation of a target's lake is read. */
  public static RelationName lent(RelationName name, String target) {
    return new RelationName(name.schema() + MARK + target, name.name());
  }

  /** The target that a name would belong to, in lower case. */
  private static Optional<String> targetOf(RelationName name) {
    String schema = name.schema().toLowerCase(Locale.ROOT);
    int mark = schema.lastIndexOf(MARK);
    return mark <= 0 ? Optional.empty() : Optional.of(schema.substring(mark + MARK.length()));
  }

  /** The target whose lake a relation is in, unless that is the given lake itself. */
  public static Optional<String> lenderOf(RelationName name, Relations lake) {
    return targetOf(name).filter(unused -> !lake.names().contains(name));
  }

  /** Only a lake's own relations. */
  public static Relations without(Relations lake) {
    return new Redirected(
        lake, name -> Optional.of(name).filter(own -> lenderOf(own, lake).isEmpty()));
  }

  /** What the names in a relation's SQL mean: for another target's, that target's relations. */
  public static Relations seenBy(Relation relation, Relations lake) {
    String target = lenderOf(relation.name(), lake).orElse(null);
    return target == null
        ? lake
        : new Redirected(
            lake, name -> Optional.of(targetOf(name).isPresent() ? name : lent(name, target)));
  }

  boolean has(RelationName name) {
    return !targets.isEmpty() && targetOf(name).filter(targets::containsKey).isPresent();
  }

  Optional<RelationState> find(RelationName name) {
    if (!has(name)) {
      return Optional.empty();
    }
    String target = targetOf(name).orElseThrow();
    String schema =
        name.schema().substring(0, name.schema().length() - MARK.length() - target.length());
    return version(target)
        .stateOf(new RelationName(schema, name.name()))
        .map(
            state ->
                RelationState.of(
                    lent(state.name(), target), state.token(), state.content(), state::provenance));
  }

  private synchronized LakeVersion version(String target) {
    return opened.computeIfAbsent(target, this::open).version();
  }

  private Open open(String target) {
    LakeSettings settings = Objects.requireNonNull(targets.get(target)).get();
    Lake lake = Lake.openForReading(settings);
    try {
      LakeVersion version = lake.current();
      if (version.names().isEmpty()) {
        throw Problem.of(
                ErrorCode.STATE_NOT_FOUND, "The lake of target '%s' has no tables to read.", target)
            .withHint("Build that target first, or mend its 'lake' in weir.yml.")
            .toException();
      }
      return new Open(lake, version);
    } catch (RuntimeException failure) {
      lake.close();
      throw failure;
    }
  }

  @Override
  public synchronized void close() {
    opened.values().forEach(open -> open.lake().close());
    opened.clear();
  }
}
