package dev.weir.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.jspecify.annotations.Nullable;

/** Every strategy against a list in memory, over random deliveries. */
class IncrementalPropertiesTest {
  record Sale(@Nullable Integer id, int day, int amount) {
    String text() {
      return "%s,%d,%d".formatted(id == null ? "" : id, day, amount);
    }

    /** Whether it lies in the window that the microbatch model is run for. */
    boolean isIn(Delivery delivery) {
      return day >= delivery.firstDay() && day < delivery.firstDay() + 2;
    }
  }

  record Delivery(List<Sale> sales, int firstDay) {}

  enum Strategy {
    APPENDED("incremental_strategy='append'"),
    MERGED("incremental_strategy='merge', unique_key='id'"),
    AMENDED("incremental_strategy='merge', unique_key='id', merge_update_columns=['amount']"),
    REGROUPED("incremental_strategy='delete+insert', unique_key='day'"),
    OVERWRITTEN("incremental_strategy='insert_overwrite', partition_by=['day(day)']"),
    BATCHED(
        "incremental_strategy='microbatch', event_time='day', batch_size='day', begin='2026-01-01'");

    private final String config;

    Strategy(String config) {
      this.config = config;
    }

    void apply(List<Sale> table, Delivery delivery) {
      List<Sale> incoming = new ArrayList<>(delivery.sales());
      switch (this) {
        case APPENDED -> {}
        case MERGED, AMENDED -> {
          if (this == AMENDED) {
            incoming.replaceAll(sale -> withStoredDay(sale, table));
          }
          table.removeIf(
              old -> incoming.stream().anyMatch(sale -> Objects.equals(sale.id(), old.id())));
        }
        case REGROUPED, OVERWRITTEN ->
            table.removeIf(old -> incoming.stream().anyMatch(sale -> sale.day() == old.day()));
        case BATCHED -> {
          table.removeIf(old -> old.isIn(delivery));
          incoming.removeIf(sale -> !sale.isIn(delivery));
        }
      }
      table.addAll(incoming);
    }

    private static Sale withStoredDay(Sale sale, List<Sale> table) {
      return table.stream()
          .filter(old -> Objects.equals(old.id(), sale.id()))
          .map(old -> new Sale(sale.id(), old.day(), sale.amount()))
          .findFirst()
          .orElse(sale);
    }
  }

  @Provide
  Arbitrary<List<Delivery>> deliveries() {
    Arbitrary<Sale> sale =
        Combinators.combine(
                Arbitraries.integers().between(1, 5).injectNull(0.2),
                Arbitraries.integers().between(1, 4),
                Arbitraries.integers().between(0, 2))
            .as(Sale::new);
    return Combinators.combine(
            sale.list().uniqueElements(each -> String.valueOf(each.id())).ofMaxSize(5),
            Arbitraries.integers().between(1, 3))
        .as(Delivery::new)
        .list()
        .ofSize(5);
  }

  @Property(seed = "31", tries = 4, shrinking = ShrinkingMode.OFF)
  void eachStrategyAgreesWithItsModel(@ForAll("deliveries") List<Delivery> deliveries)
      throws IOException {
    Map<Strategy, List<Sale>> tables = new EnumMap<>(Strategy.class);
    try (ScratchProject project = new ScratchProject()) {
      for (Delivery delivery : deliveries) {
        List<String> expected = new ArrayList<>();
        List<String> queries = new ArrayList<>();
        for (Strategy strategy : Strategy.values()) {
          project.write("models/" + strategy + ".sql", model(strategy, delivery));
          List<Sale> table = tables.computeIfAbsent(strategy, key -> new ArrayList<>());
          strategy.apply(table, delivery);
          table.forEach(sale -> expected.add(strategy + "," + sale.text()));
          queries.add("select '%1$s', id, day(day), amount from %1$s".formatted(strategy));
        }
        project.run(
            "run",
            "--event-time-start",
            "2026-01-0" + delivery.firstDay(),
            "--event-time-end",
            "2026-01-0" + (delivery.firstDay() + 2));
        assertThat(project.rows(String.join(" union all ", queries)))
            .containsExactlyInAnyOrderElementsOf(expected);
      }
    }
  }

  private static String model(Strategy strategy, Delivery delivery) {
    String values =
        delivery.sales().stream()
            .map(sale -> ", (%s, %d, %d)".formatted(sale.id(), sale.day(), sale.amount()))
            .collect(Collectors.joining());
    return """
        {{ config(materialized='incremental', %s) }}
        select id, make_date(2026, 1, day) as day, amount
        from (values (0, 1, -1) %s) t(id, day, amount) where amount >= 0"""
        .formatted(strategy.config, values);
  }
}
