package dev.weir.project.context;

import dev.weir.base.EngineKind;
import dev.weir.project.manifest.RelationNode;

/**
 * A parent that a microbatch model reads one batch at a time.
 *
 * @param relation what follows {@code from} in the model's SQL to read all of it
 * @param time its event time, as SQL
 */
public record TimedInput(RelationNode node, String relation, String time, EngineKind engine) {
  /** The query of those of its rows that meet a condition, as a model's SQL has it. */
  public String where(String condition) {
    return "select * from " + relation + " where " + condition;
  }

  public String in(Batch batch) {
    return where(Batch.within(time, batch.start(), batch.end(), engine));
  }
}
