package dev.weir.benchmark.guards;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.benchmark.Bench;
import dev.weir.benchmark.Suite;
import dev.weir.benchmark.Workload;
import dev.weir.benchmark.guards.DataSet.Described;
import dev.weir.benchmark.guards.Replay.Trial;
import dev.weir.project.yaml.Yaml;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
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
  private static final String OWN = "guards.yml";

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

  @Override
  public List<Workload> workloads() {
    return List.of(
        new Workload(
            "starter",
            bench -> {
              List<Described> sets = new ArrayList<>(described("meters", METERS));
              sets.addAll(described("starter", data(bench)));
              measure("starter", sets, bench);
            }),
        new Workload("tuned", bench -> measure("tuned", described("tuned", data(bench)), bench)),
        new Workload(
            "everyday", bench -> measure("everyday", described("everyday", METERS), bench)),
        new Workload("unseen", bench -> measure("unseen", described("unseen", data(bench)), bench)),
        new Workload(
            "own",
            bench -> {
              Path folder = data(bench);
              if (Files.exists(folder.resolve(OWN))) {
                measure("own", Described.all(Yaml.read(folder.resolve(OWN), OWN), folder), bench);
              }
            }));
  }

  private static Path data(Bench bench) throws IOException {
    Path given = bench.options().data().orElse(null);
    return given == null ? bench.newFolder() : given;
  }

  private static List<Described> described(String group, Path folder) throws IOException {
    String name = group + ".yml";
    try (InputStream text = Objects.requireNonNull(GuardsSuite.class.getResourceAsStream(name))) {
      return Described.all(Yaml.parse(new String(text.readAllBytes(), UTF_8), name), folder);
    }
  }

  /** None if the set's file is missing. */
  private static List<Trial> replay(Described set, Bench bench) throws IOException, SQLException {
    DataSet data = set.read().orElse(null);
    return data == null ? List.of() : Replay.run(data, bench.newFolder(), bench.options().seed());
  }

  /** Nothing is timed, so the sets are replayed side by side. */
  private static void measure(String group, List<Described> sets, Bench bench)
      throws InterruptedException, ExecutionException {
    List<Trial> all = new ArrayList<>();
    int found = 0;
    ExecutorService pool = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    try {
      for (Future<List<Trial>> replayed :
          sets.stream().map(set -> pool.submit(() -> replay(set, bench))).toList()) {
        List<Trial> trials = replayed.get();
        if (!trials.isEmpty()) {
          bench.lines().accept(line(trials.get(0).data(), "all", trials, Objects::nonNull));
          all.addAll(trials);
          found++;
        }
      }
    } finally {
      pool.shutdownNow();
    }
    if (found < sets.size()) {
      bench
          .lines()
          .accept(
              "| %s | %d of its %d sets have no file under --data | | | | | | | |"
                  .formatted(group, sets.size() - found, sets.size()));
    }
    for (Fault fault : Fault.values()) {
      if (all.stream().anyMatch(trial -> trial.fault() == fault)) {
        bench.lines().accept(line(group, fault.words(), all, fault::equals));
      }
    }
    if (found > 0) {
      bench.lines().accept(line("**" + group + "**", "**all**", all, Objects::nonNull));
    }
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
