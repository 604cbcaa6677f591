package dev.weir.benchmark;

import java.util.List;

/** Some workloads that belong in one table. A new suite is added to the list in {@link Main}. */
public interface Suite {
  String name();

  /** The first lines of its table. */
  default List<String> head() {
    return Report.HEAD;
  }

  /** In the order in which they run. */
  List<Workload> workloads();
}
