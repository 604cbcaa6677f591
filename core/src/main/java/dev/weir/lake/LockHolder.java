package dev.weir.lake;

import dev.weir.base.RelationName;
import java.util.List;

/**
 * A run that has relations which another run wants.
 *
 * @param line the id of the line that it writes; runs on other lines do not wait for it
 */
public record LockHolder(
    String runId, String user, long process, List<RelationName> relations, long line) {
  public LockHolder {
    relations = List.copyOf(relations);
  }
}
