package dev.weir.ops.forget;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Folders;
import dev.weir.cli.Residue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** A lake that has forgotten a person equals, in every state, one to which they never came. */
class ForgettingPropertyTest {
  private static final String PERSON = "annika@example.com";
  private static final List<String> PEOPLE =
      List.of(PERSON, "bob@example.com", "cara@example.com", "dan@example.com");
  private static final List<String> LOADS =
      List.of(
          "mode: append",
          "mode: append, partition_by: [page]",
          "mode: upsert, key: [email, page]",
          "mode: upsert, key: [email, page], order_by: batch, scd: 2, partition_by: [page]");
  private static final String INCREMENT =
      "{% if is_incremental() %} where batch > (select max(batch) from {{ this }}) {% endif %}";
  private static final Map<String, String> MODELS =
      new TreeMap<>(
          Map.of(
              "plain", "select upper(email) as contact, name, page, amount, batch from VISITS",
              "totals",
                  "select page, count(*) as visits, sum(amount) as amount, max(name) as name from {{ ref('plain') }} group by 1",
              "ranks",
                  "select name, page, rank() over (partition by page order by amount) as place from VISITS",
              "pairs",
                  "select one.name, other.name as other from VISITS one left join VISITS other on other.amount = one.amount + 1",
              "log",
                  "{{ config(materialized='incremental') }} select page, batch from VISITS "
                      + INCREMENT,
              "merged",
                  "{{ config(materialized='incremental', unique_key='page') }} select page, sum(amount) as amount, count(*) as visits from VISITS group by 1",
              "below", "select sum(amount) as amount from {{ ref('merged') }}"));
  private static final String EVERYTHING =
      Stream.concat(
                  MODELS.keySet().stream()
                      .map(name -> "select '%1$s ' || %1$s::varchar from %1$s".formatted(name)),
                  Stream.of(
                      "select (email, name, page, amount, batch)::varchar from raw.visits",
                      "select (person, amount, dbt_valid_to is null)::varchar from spent"))
              .collect(Collectors.joining(" union all "))
          + " order by 1";

  @Property(
      tries = 3,
      seed = "20270102",
      shrinking = ShrinkingMode.OFF,
      edgeCases = EdgeCasesMode.NONE)
  void forgettingIsAsIfTheyHadNeverCome(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    Path folder = Files.createTempDirectory("forget");
    try {
      String load = LOADS.get(random.nextInt(LOADS.size())) + ", guards: off";
      Shop with = shop(folder.resolve("with"), load);
      Shop without = shop(folder.resolve("without"), load);
      Map<String, List<String>> expected = new LinkedHashMap<>();
      int forgottenAfter = 2 + random.nextInt(2);
      for (int batch = 1; batch <= 3; batch++) {
        List<String> rows = delivery(random, batch);
        with.write("landing/" + batch + ".csv", String.join("\n", rows));
        rows.removeIf(row -> row.startsWith(PERSON));
        without.write("landing/" + batch + ".csv", String.join("\n", rows)).build();
        expected.put(with.build(), without.rows(EVERYTHING));
        if (batch == forgottenAfter) {
          with.run("forget", "customer=" + PERSON, "--yes");
        }
      }
      expected.forEach(
          (run, rows) ->
              assertThat(with.rows(EVERYTHING, "--at", run)).as("%s", load).isEqualTo(rows));
      assertThat(Residue.in(with.folder()).having("annika")).isEmpty();
    } finally {
      Folders.delete(folder);
    }
  }

  private static Shop shop(Path folder, String load) {
    Shop shop = Shop.in(folder, load);
    MODELS.forEach((name, sql) -> shop.model(name, "{{ config(guards='off') }}" + sql));
    return shop.write(
        "snapshots/spent.sql",
        """
        {% snapshot spent %}
        {{ config(target_schema='main', unique_key='person', strategy='check', check_cols='all') }}
        select sha256(email) as person, sum(amount) as amount from {{ source('raw', 'visits') }} group by 1
        {% endsnapshot %}""");
  }

  /** The last of the people is in each, so that no delivery is empty without the person. */
  private static List<String> delivery(Random random, int batch) {
    List<String> rows = new ArrayList<>();
    for (String email : PEOPLE) {
      for (String page : List.of("home", "cart", "help")) {
        if (random.nextInt(3) > 0 || (email.startsWith("dan") && page.equals("home"))) {
          rows.add(
              "%s,%s%d,%s,%d,%d"
                  .formatted(
                      email, email.split("@", -1)[0], batch, page, random.nextInt(4), batch));
        }
      }
    }
    Collections.shuffle(rows, random);
    rows.add(0, "email,name,page,amount,batch");
    return rows;
  }
}
