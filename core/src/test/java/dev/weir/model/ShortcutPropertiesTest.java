package dev.weir.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.Json;
import dev.weir.cli.Weir;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Two copies of a project get the same deliveries and edits. One takes no shortcut. */
class ShortcutPropertiesTest {
  private static final int RUNS = 8;
  private static final String BATCHED =
      "{{ config(materialized='incremental', incremental_strategy='microbatch', event_time='day',"
          + " batch_size='month', begin='2025-01-01') }}\n";
  private static final String TABLE = "{{ config(materialized='table') }}\n";
  private static final String HEADER = "id,day,shop,code,state,op\n";
  private static final String SALES = " from {{ source('raw', 'sales') }} ";
  private static final List<String> TABLES =
      List.of(
          "merged",
          "replaced",
          "copied",
          "daily",
          "ranked",
          "named",
          "total",
          "history",
          "by_state",
          "by_shop",
          "bare");

  /** Models that may be brought up to date from changed rows, or whose write keeps their key. */
  private static final Map<String, String> MAINTAINED =
      Map.of(
          "models/replaced.sql",
          "{{ config(materialized='incremental', incremental_strategy='delete+insert', unique_key='id') }}"
              + "select if(state = 'c', 0, id) as id, shop, code, state"
              + SALES
              + "{% if is_incremental() %} where id < 6 {% endif %}",
          "models/by_state.sql",
          TABLE
              + "select state, month(day) as month, count(*) as sales, count(code) as coded, sum(code) as code"
              + " from {{ ref('shown') }} group by 1, month",
          "models/by_shop.sql",
          TABLE
              + "with sums as (select shop.op, sale.shop, count(*), sum(code * 0.5) filter (state = 'a') as code"
              + SALES
              + "sale left join {{ source('raw', 'shops') }} shop using (shop) group by all) select * from sums",
          "models/bare.sql",
          TABLE
              + "select shop, state, sum(code - 7) as code from {{ ref('merged') }} group by all");

  private static final Map<String, String> PROJECT =
      Map.of(
          "loads/raw.yml",
          """
          loads:
            - name: raw.sales
              from: {files: sales/*.csv, settle: 0}
              columns: {id: bigint, day: date, shop: bigint, code: bigint, state: varchar, op: varchar}
              mode: upsert
              key: [id]
              deleted_when: op = 'D'
              event_time: day
            - name: raw.shops
              from: {files: shops/*.csv, settle: 0}
              mode: upsert
              key: [shop]
              deleted_when: op = 'D'
          """,
          "models/merged.sql",
          "{{ config(materialized='incremental', incremental_strategy='merge', unique_key='id') }}"
              + "select id, shop, code, state"
              + SALES,
          "models/copied.sql",
          BATCHED + "select id, day, code, {{ factor() }} as factor from {{ ref('shown') }}",
          "models/daily.sql",
          BATCHED + "select day, sum(code) as code" + SALES + "group by all",
          "models/ranked.sql",
          BATCHED + "select id, day, rank() over (order by id) as place" + SALES,
          "models/named.sql",
          BATCHED
              + "select sale.day, sale.id, shop.op"
              + SALES
              + "sale join {{ source('raw', 'shops') }} shop using (shop)",
          "models/total.sql",
          TABLE + "select sum(code) * {{ factor() }} as code from {{ ref('merged') }}",
          "snapshots/history.sql",
          "{% snapshot history %}{{ config(unique_key='id', strategy='check', check_cols='all', hard_deletes='new_record') }}"
              + "select id, state"
              + SALES
              + "{% endsnapshot %}",
          "tests/small.sql",
          "{{ config(severity='warn') }} select id from {{ ref('shown') }} where code > 57",
          "models/schema.yml",
          """
          models:
            - name: shown
              config: {event_time: day}
              columns: &columns
                - {name: id, data_tests: [unique, not_null]}
                - name: code
                  data_tests:
                    - unique: {config: {severity: warn}}
                    - not_null: {config: {severity: warn, where: shop = 1}}
                - name: state
                  data_tests:
                    - not_null: {config: {severity: warn}}
                    - accepted_values: {arguments: {values: [a, b]}, config: {error_if: '> 1'}}
                - name: shop
                  data_tests:
                    - relationships:
                        arguments: {to: "source('raw', 'shops')", field: shop}
                        config: {severity: warn}
            - {name: merged, columns: *columns}
            - name: replaced
              columns: [{name: id, data_tests: [{unique: {config: {severity: warn}}}]}]
          """);

  @Property(tries = 4, seed = "5", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
  void shortcutsChangeNoTableAndNoVerdict(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    try (ScratchProject quick = new ScratchProject();
        ScratchProject plain = new ScratchProject()) {
      Map<String, String> files = firstFiles();
      for (int run = 1; run <= RUNS; run++) {
        for (Map.Entry<String, String> file : files.entrySet()) {
          quick.write(file.getKey(), file.getValue());
          plain.write(file.getKey(), file.getValue());
        }
        assertThat(build(quick))
            .as("run %d after %s", run, files)
            .isEqualTo(build(plain, "--no-reuse"));
        files = change(run, random);
      }
    }
  }

  /**
   * The property would hold of a Weir that had lost a shortcut, so this shows that it tries each.
   */
  @Example
  void theProjectMeetsEveryShortcut() throws IOException {
    try (ScratchProject project = new ScratchProject()) {
      StringBuilder reports = new StringBuilder();
      for (Map<String, String> files :
          List.of(firstFiles(), Map.of("sales/1.csv", HEADER + "1,2025-01-01,1,5,a,U\n"))) {
        for (Map.Entry<String, String> file : files.entrySet()) {
          project.write(file.getKey(), file.getValue());
        }
        reports.append(Weir.in(project.folder()).run(List.of("build", "--json")).output());
      }
      assertThat(reports)
          .contains(
              "by file statistics",
              "in one scan",
              "by the changed rows",
              "by the write's key",
              "updated from the changed rows");
    }
  }

  private static Map<String, String> firstFiles() {
    Map<String, String> files = new TreeMap<>(PROJECT);
    files.putAll(MAINTAINED);
    files.put("macros/factor.sql", factor(1));
    files.put("models/shown.sql", view("true"));
    files.put("shops/0.csv", "shop,op\n0,I\n1,I\n2,I\n");
    String settled =
        IntStream.range(100, 140)
            .mapToObj(id -> id + ",2025-01-05,0,-" + id + ",a,I\n")
            .collect(Collectors.joining());
    files.put("sales/0.csv", HEADER + "20,2025-01-05,0,0,a,I\n21,2025-03-05,2,-1,b,I\n" + settled);
    return files;
  }

  private static Map<String, String> change(int run, Random random) {
    return switch (random.nextInt(10)) {
      case 0 -> Map.of();
      case 1 -> Map.of("macros/factor.sql", factor(run + 1));
      case 2 -> Map.of("models/shown.sql", view("id != " + random.nextInt(6)));
      case 3, 4 ->
          Map.of(
              "shops/" + run + ".csv",
              "shop,op\n" + random.nextInt(3) + "," + pick(random, "D", "D", "U") + "\n");
      default -> Map.of("sales/" + run + ".csv", sales(random));
    };
  }

  private static String sales(Random random) {
    StringBuilder text = new StringBuilder(HEADER);
    for (int id : random.ints(0, 6).distinct().limit(3).toArray()) {
      text.append(
          String.join(
              ",",
              String.valueOf(id),
              "2025-0" + (1 + random.nextInt(5)) + "-0" + (1 + random.nextInt(2)),
              pick(random, "0", "1", "2", "0", "1", "2", "0", "1", "3"),
              pick(random, "1" + id, "2" + id, "3" + id, "4" + id, "5" + id, "-1", "7", "58", ""),
              pick(random, "a", "b", "a", "b", "a", "b", "a", "b", "c", ""),
              pick(random, "U\n", "U\n", "U\n", "D\n")));
    }
    return text.toString();
  }

  /** The verdicts of a run, and the tables that it leaves. */
  private static List<String> build(ScratchProject project, String... flags) {
    List<String> arguments = new ArrayList<>(List.of("build", "--json"));
    arguments.addAll(List.of(flags));
    Weir.Result result = Weir.in(project.folder()).run(arguments);
    assertThat(result.code()).as(result.everything()).isLessThan(2);
    JsonNode run = Json.tree(result.output());
    assertThat(run.path("status").asText()).as(result.output()).isIn("published", "held");
    List<String> seen = new ArrayList<>();
    for (JsonNode node : run.path("nodes")) {
      seen.add(
          node.path("name")
              + node.path("status").asText().replace("reused", "built")
              + node.path("rows"));
    }
    run.path("findings")
        .forEach(finding -> seen.add("" + finding.path("check") + finding.path("message")));
    seen.addAll(
        project.rows(
            TABLES.stream()
                .map(
                    table ->
                        "select '%1$s' || line::varchar from (select columns(name -> name not like 'dbt_%%') from %1$s) line"
                            .formatted(table))
                .collect(Collectors.joining(" union all ", "", " order by 1"))));
    return seen;
  }

  private static String view(String condition) {
    return "-- Café\nselect sales.id, day, shop, code, state from {{ source('raw', 'sales') }} where "
        + condition;
  }

  private static String factor(int value) {
    return "{% macro factor() %}" + value + "{% endmacro %}";
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
