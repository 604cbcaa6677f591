package dev.weir.engine;

import dev.weir.base.EngineChoice;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.WeirException;
import dev.weir.lake.LakeTable;
import dev.weir.lake.LakeView;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Passes rows from one engine to the other as Parquet files in the warehouse. */
final class ScratchHandover implements Handover {
  private final Engines engines;
  private final Relations relations;
  private final Scratch scratch;
  private final Map<RelationName, Copy> copies = new ConcurrentHashMap<>();

  /** The rows of one view. Those who want them wait for the one who computes them. */
  private final class Copy {
    private final Map<RelationName, Optional<String>> inputs = new HashMap<>();
    private @Nullable LakeTable table;

    synchronized LakeTable of(LakeView view) {
      if (table == null
          || !inputs.keySet().stream().allMatch(name -> versionOf(name).equals(inputs.get(name)))) {
        table = null;
        inputs.clear();
        analyse(view).relations().forEach(name -> inputs.put(name, versionOf(name)));
        table = read(view, session -> keep(session, view));
      }
      return table;
    }
  }

  ScratchHandover(Engines engines, Relations relations, Scratch scratch) {
    this.engines = engines;
    this.relations = relations;
    this.scratch = scratch;
  }

  @Override
  public QueryFacts analyse(LakeView view) {
    return read(view, session -> session.analyse(rowsOf(session, view)));
  }

  @Override
  public LakeTable rows(LakeView view) {
    return copies.computeIfAbsent(view.name(), unused -> new Copy()).of(view);
  }

  @Override
  public <T> T embedded(Function<Session, T> work) {
    try (Session session = engines.session()) {
      return work.apply(session);
    }
  }

  private LakeTable keep(Session session, LakeView view) {
    try {
      return scratch.keep(session, rowsOf(session, view), Storage.RowOrder.PREFERRED);
    } catch (WeirException failure) {
      Problem cause = failure.problem();
      if (cause.code() == ErrorCode.CANCELLED) {
        throw failure;
      }
      String message =
          "The view %s failed on %s, its own engine. %s"
              .formatted(view.name(), session.dialect().engineName(), cause.message());
      throw new Problem(cause.code(), message, null, cause.details(), cause.hint())
          .toException(failure);
    }
  }

  /** Not the data version, which an erasure keeps for a table that it shows with other files. */
  private Optional<String> versionOf(RelationName name) {
    return relations.find(name).map(Relation::token);
  }

  private <T> T read(LakeView view, Function<Session, T> work) {
    try (Session session = engines.session(EngineChoice.of(view.engine()))) {
      return work.apply(session);
    }
  }

  private static String rowsOf(Session session, LakeView view) {
    return "select * from " + session.dialect().relation(view.name());
  }
}
