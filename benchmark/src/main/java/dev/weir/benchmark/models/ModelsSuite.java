package dev.weir.benchmark.models;

import dev.weir.base.Json;
import dev.weir.base.Sql;
import dev.weir.benchmark.Answers;
import dev.weir.benchmark.Bench;
import dev.weir.benchmark.Duck;
import dev.weir.benchmark.Measurement;
import dev.weir.benchmark.Program;
import dev.weir.benchmark.Result;
import dev.weir.benchmark.Suite;
import dev.weir.benchmark.Workload;
import dev.weir.benchmark.claims.BareDuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Building and parsing projects of small models, by Weir, by dbt-duckdb and by a bare DuckDB. */
public final class ModelsSuite implements Suite {
  @Override
  public String name() {
    return "models";
  }

  @Override
  public List<Workload> workloads() {
    return List.of(
        new Workload("small", bench -> build(bench, 10, List.of("10 models"))),
        new Workload("parse", bench -> parse(bench, 2000)),
        new Workload(
            "many", bench -> build(bench, 300, List.of("300 models", "300 models, unchanged"))));
  }

  /** Builds the same folders once for each line. The floor is that of a first build. */
  private static void build(Bench bench, int count, List<String> lines) throws Exception {
    SmallModels project = new SmallModels(bench.options().seed(), count);
    Program weir = bench.weir(folderOf(project, bench));
    Optional<Program> dbt = dbt(project, bench);
    BareDuckDb bare = BareDuckDb.in(bench);
    Measurement floor = bare.runScript(project.script());
    String expected =
        Duck.value(
            project.fingerprint(
                model -> Sql.literal(bare.folder().resolve("m" + model + ".parquet").toString())));
    for (String line : lines) {
      Measurement run = weir.run("build");
      Answers.require(
          "weir", expected, Answers.inLake(weir, project.fingerprint(model -> "m" + model)));
      List<Result.Peer> peers = new ArrayList<>();
      if (dbt.isPresent()) {
        peers.add(new Result.Peer("dbt-duckdb", dbt.get().run("build")));
        String file = Sql.literal(dbt.get().folder().resolve("warehouse.duckdb").toString());
        String query = project.fingerprint(model -> "warehouse.m" + model);
        Answers.require(
            "dbt-duckdb", expected, Duck.value("attach " + file + " (read_only);" + query));
      }
      if (line.equals(lines.get(0))) {
        peers.add(new Result.Peer(bare.name(), floor));
      }
      bench.results().accept(new Result(line, (long) count * SmallModels.ROWS, run, peers));
    }
  }

  private static void parse(Bench bench, int count) throws Exception {
    SmallModels project = new SmallModels(bench.options().seed(), count);
    Program weir = bench.weir(folderOf(project, bench));
    Measurement run = weir.run("parse");
    Set<String> nodes = nodes(weir);
    Answers.require("weir", 3 * count + " nodes", nodes.size() + " nodes");
    List<Result.Peer> peers = new ArrayList<>();
    Optional<Program> dbt = dbt(project, bench);
    if (dbt.isPresent()) {
      peers.add(new Result.Peer("dbt-duckdb", dbt.get().run("parse")));
      Answers.require("dbt-duckdb", nodes.toString(), nodes(dbt.get()).toString());
    }
    bench.results().accept(new Result("parse " + count + " models", nodes.size(), run, peers));
  }

  private static Set<String> nodes(Program program) throws IOException {
    Set<String> ids = new TreeSet<>();
    Json.tree(Files.readString(program.folder().resolve("target/manifest.json")))
        .path("nodes")
        .fieldNames()
        .forEachRemaining(ids::add);
    return ids;
  }

  private static Optional<Program> dbt(SmallModels project, Bench bench) throws IOException {
    return bench.options().dbt().isEmpty()
        ? Optional.empty()
        : Optional.of(bench.dbt(folderOf(project, bench)));
  }

  private static Path folderOf(SmallModels project, Bench bench) throws IOException {
    Path folder = bench.newFolder();
    project.writeTo(folder);
    return folder;
  }
}
