package dev.weir.engine.duckdb.remote;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.expressions.Evaluator;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.InclusiveMetricsEvaluator;
import org.apache.iceberg.expressions.Projections;

/** Passes over the files whose partition or column bounds show that no row of them is wanted. */
record Pruning(RemoteScan scan) {
  /** The indexes of the files that any of a scan's uses may need. */
  List<Integer> survivors(List<PlannedScan> uses) {
    Filters filters = new Filters(scan.fields());
    Expression wanted =
        uses.stream()
            .map(use -> filters.read(use.filters()))
            .reduce(Expressions.alwaysFalse(), Expressions::or);
    InclusiveMetricsEvaluator bounds = new InclusiveMetricsEvaluator(scan.table().schema(), wanted);
    Map<Integer, Evaluator> partitions = new HashMap<>();
    List<Integer> survivors = new ArrayList<>();
    for (int index : scan.allIndexes()) {
      FileScanTask task = scan.files().get(index);
      Evaluator partition =
          partitions.computeIfAbsent(task.file().specId(), id -> partitions(id, wanted));
      if (partition.eval(task.file().partition()) && bounds.eval(task.file())) {
        survivors.add(index);
      }
    }
    return survivors;
  }

  private Evaluator partitions(int specId, Expression wanted) {
    PartitionSpec spec = Objects.requireNonNull(scan.table().table().specs().get(specId));
    return new Evaluator(spec.partitionType(), Projections.inclusive(spec).project(wanted));
  }
}
