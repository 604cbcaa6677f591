package dev.weir.load;

import dev.weir.base.Finding;
import dev.weir.base.Finding.Delivery;
import dev.weir.base.Finding.Severity;
import dev.weir.load.Intake.Arrival;
import dev.weir.load.rows.RawTable;
import dev.weir.load.settle.Quarantine;
import dev.weir.load.settle.Settlement;
import dev.weir.load.typing.RawColumn;
import dev.weir.load.typing.Strays;
import dev.weir.load.typing.Target;
import dev.weir.load.typing.Typing;
import dev.weir.project.loads.Rule;
import dev.weir.project.loads.Rule.Otherwise;
import dev.weir.write.Keying;
import dev.weir.write.Rules;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reports what is wrong with the typed rows of a run's deliveries. */
record Judge(Bay bay, Intake intake, List<Arrival> arrivals, Quarantine quarantine) {

  /** The deliveries that nothing here holds. */
  List<Arrival> sound(BoundLoad bound, Settlement settlement) {
    judgeTypes();
    judgeNewTexts(bound);
    if (!settlement.unreadableCounts().isEmpty()) {
      judgeUnreadable(settlement);
    }
    bound.rules().all().forEach(rule -> judgeRule(bound, rule));
    Set<@Nullable Delivery> held = new HashSet<>();
    bay.findings().all().stream().filter(Finding::holds).forEach(each -> held.add(each.delivery()));
    return arrivals.stream().filter(each -> !held.contains(each.delivery())).toList();
  }

  /** A source that has types may not change one unnoticed, even if the values still fit. */
  private void judgeTypes() {
    LoadColumns columns = bay.columns();
    Set<String> declared = declared();
    for (String name : columns.names()) {
      int slot = columns.slotOf(name);
      SortedSet<String> known = columns.sourceTypes(slot);
      if (known.isEmpty() || declared.contains(name) || arrivals.isEmpty()) {
        continue;
      }
      String stored = columns.stored(name).orElseThrow().type();
      for (String type : bay.raw().sourceTypes(slot)) {
        Delivery delivery =
            arrivals.get(Math.min(bay.raw().bringer(slot, type), arrivals.size() - 1)).delivery();
        if (!known.contains(type)
            && !type.equals(stored)
            && !type.contains("\"NULL\"")
            && !Typing.widens(type, Target.inferred(stored))
            && !isApproved(delivery, Findings.COLUMN_RETYPED)) {
          bay.findings().retyped(delivery, name, String.join(" or ", known), type, stored);
        }
      }
    }
  }

  /** Text is ordered by its characters, so as an {@code order_by} it would put 9 after 10. */
  private void judgeNewTexts(BoundLoad bound) {
    Set<String> declared = declared();
    List<String> inferred =
        bay.columns().withTargets(Map.of(), bay.raw()).stream()
            .filter(column -> column.target() == null && !declared.contains(column.name()))
            .filter(column -> bay.raw().sourceTypes(column.slot()).isEmpty())
            .filter(
                column -> bound.rows().columns().get(column.slot()).type().equals(RawTable.TEXT))
            .map(RawColumn::name)
            .toList();
    Keying keying = bound.keying();
    for (Strays strays : Strays.find(bay.context().session(), bound.rows().readable(), inferred)) {
      boolean orders = keying != null && strays.column().equals(keying.orderBy());
      strays
          .negative()
          .ifPresentOrElse(
              example -> bay.findings().negatives(strays.column(), example),
              () -> bay.findings().strays(strays, orders ? Severity.HOLD : Severity.WARN));
    }
  }

  private Set<String> declared() {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    names.addAll(bay.masks().byColumn().keySet());
    bay.load().columns().forEach(type -> names.add(bay.columns().resolve(type.key(), type)));
    return names;
  }

  private void judgeUnreadable(Settlement settlement) {
    String rows =
        "select * from (%s) where not %s"
            .formatted(
                settlement.unreadable(),
                Rules.isReason(RawTable.REASON, bay.context().session().dialect()));
    SortedMap<Integer, Long> counts = Settlement.counts(bay.context().session(), rows);
    UnreadableRows.examples(bay.context().session(), rows, bay.masks())
        .forEach(
            (number, examples) -> {
              Delivery delivery = arrivals.get(number).delivery();
              long count = counts.getOrDefault(number, 0L);
              boolean allowed =
                  intake.earlier(number).isPresent()
                      || intake.tolerates(bay.load().leniency().tolerate(), counts, number)
                      || isApproved(delivery, Findings.UNREADABLE_ROWS);
              bay.findings()
                  .unreadableRows(
                      delivery,
                      allowed ? Severity.WARN : Severity.HOLD,
                      count,
                      intake.rows(number),
                      examples,
                      quarantine.rowsOf(delivery.name()));
            });
  }

  private void judgeRule(BoundLoad bound, Rule rule) {
    Rules rules = bound.rules();
    for (int number :
        Settlement.counts(rules.session(), rules.failing(rule, bound.judged())).keySet()) {
      Delivery delivery = arrivals.get(number).delivery();
      boolean excused =
          rule.otherwise() == Otherwise.HOLD
              && (intake.earlier(number).isPresent() || isApproved(delivery, rule.name()));
      String rows = bound.judged() + " and " + RawTable.among(List.of(number));
      rules
          .judge(
              bay.load().name(),
              rule,
              excused ? Otherwise.QUARANTINE : rule.otherwise(),
              rows,
              rule.otherwise() == Otherwise.WARN ? null : rules.quarantined(rule))
          .ifPresent(found -> bay.findings().broke(bay.masks().hide(found), delivery));
    }
  }

  private boolean isApproved(Delivery delivery, String check) {
    return bay.answers().approval(delivery, check).isPresent();
  }
}
