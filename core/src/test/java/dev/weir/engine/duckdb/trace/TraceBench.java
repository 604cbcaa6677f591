package dev.weir.engine.duckdb.trace;

import dev.weir.base.RelationName;
import dev.weir.engine.Session;
import dev.weir.engine.Workbench;
import dev.weir.engine.lineage.ColumnLineage;
import dev.weir.engine.lineage.QueryInputs;
import dev.weir.engine.lineage.QueryLineage;
import dev.weir.engine.lineage.Steadiness;
import dev.weir.engine.trace.Tracer;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Two small tables, and a trace of one query over them. */
final class TraceBench {
  static final RelationName RESULT = Workbench.name("result");

  private TraceBench() {}

  /** Stores a query's rows, and traces those for which a condition is true. */
  static Tracer.Findings trace(
      Workbench bench, Session session, Tracer tracer, String query, String condition) {
    bench.replace(RESULT.name(), query);
    QueryInputs inputs =
        QueryInputs.of(
            name -> bench.stage().find(name).map(found -> session.describe("from " + name.sql())));
    QueryLineage lineage = session.lineage(query, inputs);
    Set<String> varying =
        lineage.columns().stream()
            .filter(column -> column.steadiness() != Steadiness.STEADY)
            .map(ColumnLineage::name)
            .collect(Collectors.toSet());
    tracer.select(RESULT, condition);
    return tracer.follow(
        RESULT,
        new Tracer.Making(
            query, inputs, lineage.relations(), varying, List.of(), Tracer.Age.CURRENT));
  }
}
