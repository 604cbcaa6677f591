package dev.weir.lake;

import dev.weir.base.RelationName;
import java.util.Map;

/** The work of a held or failed run, which readers of the lake do not see. */
public final class SavedStage extends Overlay implements StagedWork {
  SavedStage(String runId, LakeVersion base, Map<RelationName, Change> saved) {
    super(runId, base);
    changes().putAll(saved);
  }
}
