package dev.weir.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.jspecify.annotations.Nullable;

/** Snapshots of rows that change, vanish and return, and whose times go back and forth. */
class SnapshotPropertiesTest {
  private static final List<Kind> KINDS =
      Stream.of("ignore", "invalidate", "new_record")
          .flatMap(
              deletes ->
                  Stream.of("timestamp", "check", "dated").map(way -> new Kind(way, deletes)))
          .toList();

  /** Years lie on both sides of the present, which is the time of a deletion. */
  record Person(@Nullable Integer id, @Nullable Integer tier, @Nullable Integer year) {}

  /**
   * @param way "dated" is the check strategy with an updated_at
   */
  record Kind(String way, String deletes) {
    String name() {
      return way + "_" + deletes;
    }

    String config() {
      String strategy =
          switch (way) {
            case "timestamp" -> "strategy='timestamp', updated_at='changed'";
            case "check" -> "strategy='check', check_cols=['tier']";
            default -> "strategy='check', check_cols=['tier'], updated_at='changed'";
          };
      return strategy + ", unique_key='id', hard_deletes='" + deletes + "'";
    }

    boolean isNewVersion(Person old, Person next) {
      if (!way.equals("timestamp")) {
        return !Objects.equals(old.tier(), next.tier());
      }
      return next.year() != null && (old.year() == null || old.year() < next.year());
    }
  }

  /** What one snapshot should hold. */
  private static final class Expectation {
    private final Map<String, Person> live = new TreeMap<>();
    private int versions;

    void apply(Kind kind, List<Person> people) {
      Set<String> absent = new TreeSet<>(live.keySet());
      for (Person person : people) {
        String key = String.valueOf(person.id());
        absent.remove(key);
        Person old = live.get(key);
        if (old == null || kind.isNewVersion(old, person)) {
          live.put(key, person);
          versions++;
        }
      }
      if (!kind.deletes().equals("ignore")) {
        live.keySet().removeAll(absent);
        versions += kind.deletes().equals("new_record") ? absent.size() : 0;
      }
    }

    String summary(Kind kind) {
      String current =
          live.entrySet().stream()
              .map(entry -> entry.getKey() + ":" + entry.getValue().tier() + " ")
              .collect(Collectors.joining());
      return "%s,%d,[%s],0".formatted(kind.name(), versions, current);
    }
  }

  @Provide
  Arbitrary<List<List<Person>>> states() {
    return Combinators.combine(
            Arbitraries.integers().between(1, 3).injectNull(0.25),
            Arbitraries.integers().between(1, 2).injectNull(0.3),
            Arbitraries.of(2001, 2002, 2003, 2801, 2802).injectNull(0.15))
        .as(Person::new)
        .list()
        .uniqueElements(person -> String.valueOf(person.id()))
        .ofMaxSize(4)
        .list()
        .ofSize(6);
  }

  @Property(seed = "17", tries = 3, shrinking = ShrinkingMode.OFF)
  void historyIsCompleteAndInOrder(@ForAll("states") List<List<Person>> states) throws IOException {
    Map<Kind, Expectation> expectations = new HashMap<>();
    try (ScratchProject project = new ScratchProject()) {
      for (List<Person> people : states) {
        List<String> expected = new ArrayList<>();
        for (Kind kind : KINDS) {
          project.write("snapshots/" + kind.name() + ".sql", snapshot(kind, people));
          Expectation expectation = expectations.computeIfAbsent(kind, key -> new Expectation());
          expectation.apply(kind, people);
          expected.add(expectation.summary(kind));
        }
        project.run("snapshot");
        String summaries =
            KINDS.stream()
                .map(SnapshotPropertiesTest::summary)
                .collect(Collectors.joining(" union all "));
        assertThat(project.rows(summaries)).containsExactlyInAnyOrderElementsOf(expected);
      }
    }
  }

  /**
   * The number of versions, the live rows, and the number of pairs or rows that break a promise.
   */
  private static String summary(Kind kind) {
    return """
        select '%1$s', count(*),
          concat('[', string_agg(coalesce(id::text, 'null') || ':' || coalesce(tier::text, 'null') || ' ', '' order by id)
            filter (dbt_valid_to is null and %2$s), ']'),
          count(*) - count(distinct dbt_scd_id) + count(*) filter (dbt_valid_to < dbt_valid_from) + (
            select count(*) from %1$s one join %1$s other
              on one.id is not distinct from other.id and one.dbt_scd_id < other.dbt_scd_id
            where greatest(one.dbt_valid_from, other.dbt_valid_from)
              < coalesce(least(one.dbt_valid_to, other.dbt_valid_to), 'infinity'))
        from %1$s"""
        .formatted(
            kind.name(), kind.deletes().equals("new_record") ? "dbt_is_deleted = 'False'" : "true");
  }

  private static String snapshot(Kind kind, List<Person> people) {
    String values =
        people.stream()
            .map(person -> ", (%s, %s, %s)".formatted(person.id(), person.tier(), person.year()))
            .collect(Collectors.joining());
    return """
        {%% snapshot %s %%} {{ config(%s) }}
        select id, tier, make_date(year, 1, 1)::timestamp as changed
        from (values (0, 0, 2000) %s) t(id, tier, year) where id is distinct from 0
        {%% endsnapshot %%}"""
        .formatted(kind.name(), kind.config(), values);
  }
}
