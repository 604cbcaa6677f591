package dev.weir.benchmark.guards;

import dev.weir.base.Cancellation;
import dev.weir.base.Decision;
import dev.weir.base.Finding;
import dev.weir.base.RelationName;
import dev.weir.engine.Engine;
import dev.weir.engine.EngineOptions;
import dev.weir.engine.Session;
import dev.weir.engine.duckdb.DuckDbStartup;
import dev.weir.lake.Lake;
import dev.weir.lake.LakeSettings;
import dev.weir.lake.Stage;
import dev.weir.load.LoadContext;
import dev.weir.load.Loader;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.LoadDefinitions;
import dev.weir.project.yaml.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Takes a data set through a real appending load, delivery by delivery, inside this process. */
final class Replay {
  private static final int FIRST_LOAD = 6;
  private static final int TRIALS = 3;
  private static final RelationName TABLE = new RelationName("raw", "data");

  private final DataSet data;
  private final Path folder;
  private final Stage stage;
  private final Engine engine;
  private final LoadDefinition load;
  private final List<Decision> decisions = new ArrayList<>();

  /**
   * One delivery and what became of it.
   *
   * @param fault null for a clean one
   */
  record Trial(String data, @Nullable Fault fault, int size, List<Finding> findings) {
    boolean held() {
      return findings.stream().anyMatch(Finding::holds);
    }
  }

  private record Plan(int position, Fault fault, int size) {}

  private Replay(DataSet data, Path folder, Stage stage, Engine engine) {
    this.data = data;
    this.folder = folder;
    this.stage = stage;
    this.engine = engine;
    Yaml definition = Yaml.parse("{name: raw.data, from: {files: in}}", "raw.yml");
    for (Yaml setting : data.load().entries().values()) {
      definition = definition.with(setting);
    }
    this.load = LoadDefinitions.parse(definition);
  }

  static List<Trial> run(DataSet data, Path folder, long seed) throws IOException {
    Files.createDirectories(folder.resolve("in"));
    EngineOptions options =
        new EngineOptions("lake", "main", Map.of(), List.of(), folder, folder.resolve("spill"));
    try (Lake lake = Lake.openForWriting(LakeSettings.inProject(folder))) {
      Stage stage = lake.stage("replay");
      try (Engine engine = DuckDbStartup.begin(options, new Cancellation()).bind(stage)) {
        return new Replay(data, folder, stage, engine).trials(new Random(seed));
      } finally {
        stage.discard();
      }
    }
  }

  private List<Trial> trials(Random random) throws IOException {
    int count = data.deliveries().size();
    List<Plan> plans = new ArrayList<>();
    for (Fault fault : data.takesFaults() ? List.of(Fault.values()) : List.<Fault>of()) {
      for (int trial = 0; trial < TRIALS * Fault.SIZES; trial++) {
        plans.add(new Plan(random.nextInt(FIRST_LOAD, count), fault, trial % Fault.SIZES));
      }
    }
    for (int position = 0; position < FIRST_LOAD; position++) {
      deliver(position, data.deliveries().get(position));
    }
    accept(load());
    List<Trial> trials = new ArrayList<>();
    for (int position = FIRST_LOAD; position < count; position++) {
      List<Trial> spoilt = new ArrayList<>();
      for (Plan plan : plans) {
        if (plan.position == position) {
          attempt(plan, random).ifPresent(spoilt::add);
        }
      }
      deliver(position, data.deliveries().get(position));
      Trial clean = new Trial(data.name(), null, 0, load());
      trials.add(clean);
      // A delivery that is held anyway says nothing about the faults in it.
      if (!clean.held()) {
        trials.addAll(spoilt);
      }
      accept(clean.findings());
    }
    return trials;
  }

  private Optional<Trial> attempt(Plan plan, Random random) throws IOException {
    Optional<List<List<String>>> rows =
        new Injection(data, plan.position, random).of(plan.fault, plan.fault.size(plan.size));
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    deliver(plan.position, rows.get());
    Stage.Mark before = stage.mark(Loader.relations(TABLE));
    List<Finding> findings = load();
    stage.rollback(before);
    return Optional.of(new Trial(data.name(), plan.fault, plan.size, findings));
  }

  /** Approves what holds a clean delivery, as its owner would. */
  private void accept(List<Finding> findings) {
    List<Finding> holding = findings.stream().filter(Finding::holds).toList();
    if (holding.isEmpty()) {
      return;
    }
    for (Finding finding : holding) {
      decisions.add(
          new Decision(
              Decision.Verdict.APPROVED,
              load.name(),
              finding.check(),
              Objects.requireNonNull(finding.delivery()),
              Map.of(),
              "replay",
              "benchmark",
              Instant.EPOCH,
              ""));
    }
    if (load().stream().anyMatch(Finding::holds)) {
      throw new IllegalStateException("An approved delivery is still held: " + holding);
    }
  }

  private void deliver(int position, List<List<String>> rows) throws IOException {
    Path file = folder.resolve("in").resolve(String.format(Locale.ROOT, "%03d.csv", position));
    Files.setLastModifiedTime(
        Files.writeString(file, data.csv(rows)), FileTime.from(Instant.EPOCH));
  }

  private List<Finding> load() {
    try (Session session = engine.session()) {
      LoadContext context =
          new LoadContext(
              session,
              stage,
              folder,
              Map.of(),
              folder.resolve("scratch"),
              Instant.now(),
              decisions,
              new Cancellation());
      return Loader.run(load, TABLE, context).findings();
    }
  }
}
