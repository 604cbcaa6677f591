package dev.weir.benchmark.upkeep;

import dev.weir.benchmark.Program;
import dev.weir.cli.Weir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;

/** A project that gets two small files before each run, and whose landing files all stay. */
final class SmallRuns {
  static final String QUERY =
      """
      select (select count(*) from raw.orders), (select sum(amount) from sales),
        (select sum(amount) from by_customer), (select sum(points) from raw.customers)""";

  private static final int ORDERS = 20;
  private static final int CUSTOMERS = 200;
  private static final Map<String, String> FILES =
      Map.of(
          "loads/raw.yml",
          """
          loads:
            - {name: raw.orders, from: {files: landing/orders/*.csv}, event_time: placed_at}
            - {name: raw.customers, from: {files: landing/customers/*.csv}, mode: upsert, key: [id]}
          """,
          "models/sales.sql",
          """
          {{ config(materialized='incremental', unique_key='id') }}
          select id, customer, amount, _loaded_at from {{ source('raw', 'orders') }}
          {% if is_incremental() %} where _loaded_at > (select max(_loaded_at) from {{ this }}) {% endif %}
          """,
          "models/by_customer.sql",
          """
          {{ config(materialized='table') }}
          select customer, sum(amount) as amount from {{ ref('sales') }} group by customer
          """,
          "models/schema.yml",
          """
          models:
            - name: sales
              columns: [{name: id, data_tests: [unique, not_null]}]
          """);

  private final Program weir;
  private final Random random;
  private final Map<Integer, Integer> points = new HashMap<>();
  private int deliveries;
  private long amount;

  SmallRuns(Program weir, long seed) throws IOException {
    this.weir = weir;
    this.random = new Random(seed);
    for (Map.Entry<String, String> file : FILES.entrySet()) {
      write(file.getKey(), file.getValue());
    }
  }

  Program weir() {
    return weir;
  }

  /** Delivers and builds so many times in this process, which leaves the same lake sooner. */
  void age(long runs) throws IOException {
    for (long run = 0; run < runs; run++) {
      deliver();
      Weir.Result result = Weir.in(weir.folder()).run("build");
      if (result.code() != 0) {
        throw new IOException("Run " + deliveries + " did not publish.\n" + result.everything());
      }
    }
  }

  void deliver() throws IOException {
    StringBuilder orders = new StringBuilder("id,customer,amount,placed_at\n");
    StringBuilder customers = new StringBuilder("id,points\n");
    for (int row = 0; row < ORDERS; row++) {
      int id = deliveries * ORDERS + row;
      int value = 10 + random.nextInt(90);
      amount += value;
      Instant placed = Instant.parse("2026-01-01T00:00:00Z").plusSeconds(id * 3600L / ORDERS);
      orders.append("%d,%d,%d,%s\n".formatted(id, random.nextInt(CUSTOMERS), value, placed));
      int customer = row * (CUSTOMERS / ORDERS) + random.nextInt(CUSTOMERS / ORDERS);
      points.put(customer, 100 + random.nextInt(900));
      customers.append(customer).append(',').append(points.get(customer)).append('\n');
    }
    String name = "%06d.csv".formatted(deliveries++);
    write("landing/orders/" + name, orders.toString());
    write("landing/customers/" + name, customers.toString());
  }

  /** The row that {@link #QUERY} must give. */
  String answer() {
    long total = points.values().stream().mapToLong(Integer::longValue).sum();
    return deliveries * ORDERS + "," + amount + "," + amount + "," + total;
  }

  private void write(String name, String content) throws IOException {
    Path file = weir.folder().resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, content);
    // A load waits until its files are a second old.
    Files.setLastModifiedTime(file, FileTime.from(Instant.now().minusSeconds(2)));
  }
}
