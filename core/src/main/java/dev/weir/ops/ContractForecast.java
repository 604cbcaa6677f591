package dev.weir.ops;

import dev.weir.base.Finding;
import dev.weir.base.NodeKind;
import dev.weir.check.contract.AbandonedContract;
import dev.weir.check.contract.PublishedContract;
import dev.weir.plan.Plan;
import dev.weir.plan.RunRequest;
import dev.weir.plan.Step;
import dev.weir.project.manifest.DataContract;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Says which data contracts a run would check, and what an edit of one would do to it. */
record ContractForecast(Inspection inspection, Instant now) {
  List<Forecast.Entry> entries(Plan plan, RunRequest request) {
    Stream<Forecast.Entry> built =
        plan.steps().stream()
            .map(Step::node)
            .filter(Model.class::isInstance)
            .flatMap(node -> entry((Model) node).stream());
    Stream<Forecast.Entry> abandoned =
        AbandonedContract.dueIn(
                plan, request, inspection.project(), inspection.lake(), inspection.stage().base())
            .stream()
            .map(
                each ->
                    new Forecast.Entry(
                        each.id(),
                        each.name(),
                        NodeKind.TEST,
                        Forecast.Action.TEST,
                        "no model builds it",
                        effects(each.check())));
    return Stream.concat(built, abandoned).toList();
  }

  private static List<String> effects(Optional<Finding> finding) {
    return finding.stream()
        .map(found -> (found.holds() ? "The run would be held. " : "") + found.message())
        .toList();
  }

  private Optional<Forecast.Entry> entry(Model model) {
    Manifest manifest = inspection.project().manifest();
    Optional<PublishedContract> published =
        PublishedContract.find(model, inspection.stage().base());
    Optional<DataContract> written =
        Optional.ofNullable(manifest.inventory().contracts().get(model.id()));
    if (published.isEmpty() && written.filter(contract -> !contract.retired()).isEmpty()) {
      return Optional.empty();
    }
    List<String> effects =
        effects(
            PublishedContract.last(model, inspection.stage().base())
                .flatMap(before -> before.compare(manifest, inspection.session(), now)));
    return Optional.of(
        new Forecast.Entry(
            "contract." + model.id(),
            "contract of " + model.name(),
            NodeKind.TEST,
            Forecast.Action.TEST,
            published.isEmpty() ? "it is new" : "it runs every time",
            effects));
  }
}
