package dev.weir.benchmark.serve;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.Json;
import dev.weir.base.RunRecord;
import dev.weir.benchmark.Program;
import dev.weir.cli.Weir;
import dev.weir.lake.Lake;
import dev.weir.lake.LakeSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Random;

/** A project with one load, which has a personal column, and chains of tested models below it. */
final class Shop {
  static final int ROWS = 20;

  private static final int CHAINS = 10;

  private final Program weir;
  private final Random random;
  private int deliveries;

  Shop(Program weir, int models, long seed) throws IOException {
    this.weir = weir;
    this.random = new Random(seed);
    write(
        "weir.yml",
        "jobs: [{name: orders, select: 'source:raw.orders+', when: {arrival: true}}]\n");
    write(
        "loads/raw.yml",
        "loads: [{name: raw.orders, from: {files: landing/*.csv}, pii: {email: true}}]\n");
    StringBuilder tests = new StringBuilder("models:\n");
    for (int model = 0; model < models; model++) {
      String input =
          model < CHAINS ? "source('raw', 'orders')" : "ref('step_" + (model - CHAINS) + "')";
      write(
          "models/step_" + model + ".sql",
          "{{ config(materialized='table') }} select id, email, amount + 1 as amount from {{ "
              + input
              + " }}");
      tests.append(
          "  - {name: step_%d, columns: [{name: id, data_tests: [unique, not_null]}]}\n"
              .formatted(model));
    }
    write("models/schema.yml", tests.toString());
  }

  Program weir() {
    return weir;
  }

  /** The rows that have been delivered. */
  long rows() {
    return (long) deliveries * ROWS;
  }

  /** The file appears whole, under its final name. */
  void deliver() throws IOException {
    StringBuilder orders = new StringBuilder("id,email,amount\n");
    for (long id = rows(); id < rows() + ROWS; id++) {
      orders.append(
          "%d,customer%d@example.com,%d\n"
              .formatted(id, random.nextInt(900), 10 + random.nextInt(90)));
    }
    Path draft = write("draft.csv", orders.toString());
    Path landing = Files.createDirectories(weir.folder().resolve("landing"));
    Files.move(
        draft, landing.resolve("%06d.csv".formatted(deliveries++)), StandardCopyOption.ATOMIC_MOVE);
  }

  /**
   * Gives the lake so many runs, a minute apart. The first and the last are real, and the others
   * are copies of the first one's record, since to build them would take hours.
   */
  void age(long runs) throws IOException {
    RunRecord first = build();
    try (Lake lake = Lake.openForWriting(LakeSettings.inProject(weir.folder()))) {
      for (long copy = runs - 2; copy > 0; copy--) {
        ObjectNode record = Json.MAPPER.valueToTree(first);
        Instant start = first.startedAt().minusSeconds(60 * copy);
        record
            .put("id", "copy-" + copy)
            .put("started_at", start.toString())
            .put("finished_at", start.plusSeconds(2).toString());
        lake.history().finish(Json.MAPPER.convertValue(record, RunRecord.class));
      }
    }
    build();
  }

  private RunRecord build() throws IOException {
    deliver();
    Weir.Result result = Weir.in(weir.folder()).run("build", "--job", "orders", "--json");
    if (result.code() != 0) {
      throw new IOException("The build did not publish.\n" + result.everything());
    }
    return Json.read(result.output(), RunRecord.class);
  }

  private Path write(String name, String content) throws IOException {
    Path file = weir.folder().resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, content);
  }
}
