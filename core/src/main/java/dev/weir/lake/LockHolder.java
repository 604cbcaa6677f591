package dev.weir.lake;

import dev.weir.base.RelationName;
import java.util.List;

/** A run that has relations which another run wants. */
public record LockHolder(String runId, String user, long process, List<RelationName> relations) {
  public LockHolder {
    relations = List.copyOf(relations);
  }
}
