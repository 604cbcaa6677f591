package dev.weir.benchmark.guards;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.benchmark.Bench;
import dev.weir.benchmark.Suite;
import dev.weir.benchmark.Workload;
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
            "tuned",
            bench -> {
              List<DataSet> sets = described("meters", METERS);
              if (bench.options().data().isPresent()) {
                sets.addAll(described("tuned", bench.options().data().get()));
              }
              measure("tuned", sets, bench);
            }),
        new Workload(
            "everyday", bench -> measure("everyday", described("everyday", METERS), bench)),
        new Workload(
            "unseen",
            bench -> {
              Path folder = bench.options().data().orElse(null);
              measure("unseen", folder == null ? List.of() : described("unseen", folder), bench);
            }),
        new Workload(
            "own",
            bench -> {
              Path file = bench.options().data().map(folder -> folder.resolve(OWN)).orElse(null);
              if (file != null && Files.exists(file)) {
                measure("own", DataSet.all(Yaml.read(file, OWN), file.resolveSibling("")), bench);
              }
            }));
  }

  private static List<DataSet> described(String group, Path folder)
      throws IOException, SQLException {
    String name = group + ".yml";
    try (InputStream text = Objects.requireNonNull(GuardsSuite.class.getResourceAsStream(name))) {
      return DataSet.all(Yaml.parse(new String(text.readAllBytes(), UTF_8), name), folder);
    }
  }

  private static void measure(String group, List<DataSet> sets, Bench bench) throws IOException {
    if (sets.isEmpty()) {
      bench.lines().accept("| " + group + " | needs --data | | | | | | | |");
      return;
    }
    List<Trial> all = new ArrayList<>();
    for (DataSet data : sets) {
      List<Trial> trials = Replay.run(data, bench.newFolder(), bench.options().seed());
      bench.lines().accept(line(data.name(), "all", trials, Objects::nonNull));
      all.addAll(trials);
    }
    for (Fault fault : Fault.values()) {
      if (all.stream().anyMatch(trial -> trial.fault() == fault)) {
        bench.lines().accept(line(group, fault.words(), all, fault::equals));
      }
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
