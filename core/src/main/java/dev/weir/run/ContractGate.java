package dev.weir.run;

import dev.weir.base.Finding;
import dev.weir.check.contract.Constraints;
import dev.weir.check.contract.ContractColumns;
import dev.weir.engine.Session;
import dev.weir.model.QueryShape;
import dev.weir.plan.RunRequest;
import dev.weir.project.manifest.Constraint;
import dev.weir.project.manifest.Model;
import java.util.List;
import java.util.Optional;

/**
 * Holds one model to its contract, if it has one that is enforced. The checks do not depend on
 * whether the rows were computed or reused.
 */
record ContractGate(Model model, NodeBuild build, Optional<ContractColumns> columns) {
  static ContractGate of(Model model, NodeBuild build) {
    return new ContractGate(model, build, ContractColumns.of(model, build.session()));
  }

  /** Whether a query has the promised columns. If not, the step is told why. */
  boolean admits(String query) {
    Optional<Finding> finding =
        columns.flatMap(
            promised -> promised.checkQuery(QueryShape.columns(query, build.session())));
    finding.ifPresent(build.report()::found);
    return finding.isEmpty();
  }

  /** An admitted query, with its columns as the contract lists them. */
  String arrange(String query) {
    return columns.map(promised -> promised.arrange(query)).orElse(query);
  }

  /** Checks the staged relation as its hooks have left it. */
  void checkRelation() {
    Attempt attempt = build.attempt();
    if (columns.isEmpty() || attempt.run().request().has(RunRequest.Option.NO_CHECKS)) {
      return;
    }
    StepReport report = build.report();
    Optional<Finding> shape = columns.get().checkRelation();
    if (shape.isPresent()) {
      report.found(shape.get());
      return;
    }
    checkConstraints(model.contract().constraints());
  }

  void checkConstraints(List<Constraint> constraints) {
    StepReport report = build.report();
    Session session = build.session();
    new Constraints(
            model,
            build.attempt().project().manifest(),
            session,
            this::render,
            query -> report.read(session.analyse(query).relations()))
        .check(constraints)
        .forEach(report::found);
  }

  private String render(Constraint constraint) {
    String template = constraint.expression().orElseThrow();
    return build
        .compiler()
        .fragment(model, template, constraint.location(), build.warehouse())
        .text();
  }
}
