package dev.weir.benchmark.guards;

import dev.weir.benchmark.Bench;
import dev.weir.benchmark.Suite;
import dev.weir.benchmark.Workload;
import dev.weir.benchmark.guards.Replay.Trial;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The share of faults that the guards hold, beside the share of clean deliveries that they hold.
 */
public final class GuardsSuite implements Suite {
  private static final Path METERS = Path.of("../../examples/meters/landing");

  @Override
  public String name() {
    return "guards";
  }

  @Override
  public List<String> head() {
    return List.of(
        "| Data | Fault | Trials | Held | Small | Middle | Large | Held or warned | Clean held |",
        "|---|---|--:|--:|--:|--:|--:|--:|--:|");
  }

  /** The guards were tuned on the first group alone. */
  @Override
  public List<Workload> workloads() {
    return List.of(
        new Workload(
            "tuned",
            bench -> {
              List<DataSet> sets = new ArrayList<>(List.of(DataSet.meters(METERS)));
              Path folder = bench.options().data().orElse(null);
              if (folder != null) {
                sets.addAll(List.of(DataSet.birdStrikes(folder), DataSet.weather(folder)));
              }
              measure("tuned", sets, bench);
            }),
        new Workload(
            "unseen",
            bench -> {
              Path folder = bench.options().data().orElse(null);
              if (folder == null) {
                bench.lines().accept("| unseen | needs --data | | | | | | | |");
              } else {
                measure(
                    "unseen", List.of(DataSet.births(folder), DataSet.encounters(folder)), bench);
              }
            }));
  }

  private static void measure(String group, List<DataSet> sets, Bench bench)
      throws InterruptedException, ExecutionException {
    List<Trial> all = new ArrayList<>();
    List<Callable<List<Trial>>> replays =
        sets.stream()
            .<Callable<List<Trial>>>map(
                data -> () -> Replay.run(data, bench.newFolder(), bench.options().seed()))
            .toList();
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (Future<List<Trial>> replay : replays.stream().map(threads::submit).toList()) {
        List<Trial> trials = replay.get();
        bench.lines().accept(line(trials.get(0).data(), "all", trials, Objects::nonNull));
        all.addAll(trials);
      }
    } finally {
      threads.shutdown();
    }
    for (Fault fault : Fault.values()) {
      bench.lines().accept(line(group, fault.words(), all, fault::equals));
    }
    bench.lines().accept(line("**" + group + "**", "**all**", all, Objects::nonNull));
  }

  private static String line(
      String data, String words, List<Trial> trials, Predicate<@Nullable Fault> chosen) {
    List<Trial> faults = trials.stream().filter(trial -> chosen.test(trial.fault())).toList();
    List<Trial> clean = trials.stream().filter(trial -> trial.fault() == null).toList();
    List<String> cells =
        new ArrayList<>(
            List.of(data, words, String.valueOf(faults.size()), share(faults, Trial::held)));
    IntStream.range(0, Fault.SIZES)
        .mapToObj(size -> faults.stream().filter(trial -> trial.size() == size).toList())
        .forEach(ofSize -> cells.add(share(ofSize, Trial::held)));
    cells.add(share(faults, trial -> !trial.findings().isEmpty()));
    cells.add(share(clean, Trial::held) + " of " + clean.size());
    return "| " + String.join(" | ", cells) + " |";
  }

  private static String share(List<Trial> trials, Predicate<Trial> counted) {
    return trials.isEmpty()
        ? ""
        : String.format(
            Locale.ROOT, "%.1f%%", 100.0 * trials.stream().filter(counted).count() / trials.size());
  }
}
