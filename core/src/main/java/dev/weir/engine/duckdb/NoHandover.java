package dev.weir.engine.duckdb;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.engine.Handover;
import dev.weir.engine.QueryFacts;
import dev.weir.engine.Session;
import dev.weir.lake.LakeTable;
import dev.weir.lake.LakeView;
import java.util.function.Function;

/** For a sandbox, whose reader may start no work on a cluster. */
final class NoHandover implements Handover {
  @Override
  public QueryFacts analyse(LakeView view) {
    throw refusal(view);
  }

  @Override
  public LakeTable rows(LakeView view) {
    throw refusal(view);
  }

  @Override
  public <T> T embedded(Function<Session, T> work) {
    throw new IllegalStateException("A sandbox has no session on a cluster");
  }

  private static WeirException refusal(LakeView view) {
    return Problem.of(
            ErrorCode.NOT_SUPPORTED,
            "The view %s runs on Spark, and cannot be read here.",
            view.name())
        .withHint("Query it with `weir sql`, or materialize it as a table.")
        .toException();
  }
}
