package dev.weir.engine;

import dev.weir.engine.lineage.QueryInputs;
import dev.weir.engine.lineage.QueryLineage;
import dev.weir.lake.LakeTable;
import dev.weir.lake.LakeView;
import java.io.OutputStream;

/** What one engine asks of the other. Thread-safe. */
public interface Handover {
  /** What a view depends on, as its own engine tells. */
  QueryFacts analyse(LakeView view);

  /**
   * The present rows of a view, which its own engine computes and keeps until what it reads has
   * changed. Another engine would give its SQL another meaning.
   */
  LakeTable rows(LakeView view);

  /** Has the embedded engine write out the rows of a cluster's query, and returns how many. */
  long export(Session cluster, String query, ExportFormat format, OutputStream output);

  /** Has the embedded engine's parser find where a query's columns come from. */
  QueryLineage lineage(String query, QueryInputs inputs);
}
