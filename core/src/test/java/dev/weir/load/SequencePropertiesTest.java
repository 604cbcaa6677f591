package dev.weir.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Ledger;
import dev.weir.load.LoadOutcome.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/** Random sequences of deliveries, against models that keep their rows in memory. */
class SequencePropertiesTest {
  private static final int RUNS = 5;
  private static Harbour harbour;

  /** An id of 0 is written as null. The operation X is filtered, and D deletes. */
  private record Version(int file, int id, int order, char operation, int value) {
    String line(String separator, String nothing) {
      return String.join(
          separator, id == 0 ? nothing : "" + id, "" + order, "" + operation, "" + value);
    }

    boolean ranksWith(Version other) {
      return order == other.order && file == other.file;
    }
  }

  @BeforeContainer
  static void open() throws IOException {
    harbour = new Harbour();
  }

  @AfterContainer
  static void close() {
    harbour.close();
  }

  @Property(seed = "21", tries = 6, shrinking = ShrinkingMode.OFF)
  void anUpsertKeepsTheNewestVersionOfEachKey(@ForAll long seed) {
    Random random = new Random(seed);
    Dock dock = harbour.dock();
    Map<Integer, Version> newest = new HashMap<>();
    for (int run = 0; run < RUNS; run++) {
      List<Version> versions = new ArrayList<>();
      for (int file = 0; file < 2; file++) {
        List<Version> rows = versions(random, file, run);
        dock.deliver(run + "-" + file + ".csv", text(rows));
        versions.addAll(rows);
      }
      Ledger ledger =
          dock.load(
                  "mode: upsert, key: [id], order_by: v, where: op <> 'X', deleted_when: op = 'D',"
                      + " tolerate: 100%, partition_by: [n], columns: {id: integer, v: integer}")
              .ledger();
      long tied = apply(versions, newest);
      assertThat(dock.rows())
          .containsExactlyInAnyOrderElementsOf(
              lines(newest.values().stream().filter(row -> row.operation() != 'D').toList()));
      assertThat(ledger.read()).isEqualTo(versions.size()).isEqualTo(ledger.accounted());
      assertThat(ledger.quarantined()).isEqualTo(tied);
      assertThat(ledger.filtered())
          .isEqualTo(versions.stream().filter(row -> row.operation() == 'X').count());
    }
  }

  @Property(seed = "22", tries = 5, shrinking = ShrinkingMode.OFF)
  void theTableHoldsEachFileOnce(@ForAll long seed, @ForAll boolean replaces) throws IOException {
    Random random = new Random(seed);
    Dock dock = harbour.dock();
    Map<String, List<Version>> present = new TreeMap<>();
    Map<String, List<Version>> everLoaded = new TreeMap<>();
    List<Version> expected = List.of();
    for (int step = 0; step < 2 * RUNS; step++) {
      String name = random.nextInt(3) + ".csv";
      List<Version> rows = present.get(name);
      int action = rows == null ? 0 : random.nextInt(3);
      if (action == 0) {
        rows = new ArrayList<>(versions(random, 0, step));
        rows.add(new Version(0, 100 + step, 0, 'U', 0));
        present.put(name, rows);
        everLoaded.put(name, rows);
      }
      if (action < 2) {
        dock.deliver(name, text(rows));
      } else {
        Files.delete(dock.path(name));
        present.remove(name);
      }
      LoadOutcome outcome = dock.load(replaces ? "mode: replace" : "on_file_change: replace");
      if (!present.isEmpty()) {
        expected =
            (replaces ? present : everLoaded).values().stream().flatMap(List::stream).toList();
      }
      assertThat(outcome.status()).as("%s", outcome.findings()).isNotEqualTo(Status.HELD);
      assertThat(dock.rows()).containsExactlyInAnyOrderElementsOf(lines(expected));
    }
  }

  /** Applies one run's versions, and returns how many of them were tied. */
  private static long apply(List<Version> versions, Map<Integer, Version> newest) {
    long tied = 0;
    for (List<Version> ofKey :
        versions.stream()
            .filter(row -> row.operation() != 'X')
            .collect(Collectors.groupingBy(Version::id))
            .values()) {
      Version best =
          ofKey.stream()
              .max(Comparator.comparingInt(Version::order).thenComparingInt(Version::file))
              .orElseThrow();
      long rivals = ofKey.stream().filter(best::ranksWith).distinct().count();
      if (rivals > 1) {
        tied += rivals;
      } else {
        newest.merge(best.id(), best, (old, now) -> now.order() >= old.order() ? now : old);
      }
    }
    return tied;
  }

  private static List<Version> versions(Random random, int file, int run) {
    return IntStream.range(0, random.nextInt(12))
        .mapToObj(
            row ->
                new Version(
                    file,
                    random.nextInt(5),
                    random.nextInt(3 + run / 2),
                    "UUUUDX".charAt(random.nextInt(6)),
                    random.nextInt(2)))
        .toList();
  }

  private static String text(List<Version> rows) {
    return rows.stream()
        .map(row -> row.line(",", "") + "\n")
        .collect(Collectors.joining("", "id,v,op,n\n", ""));
  }

  private static List<String> lines(List<Version> rows) {
    return rows.stream().map(row -> row.line("|", "null")).toList();
  }
}
