package dev.weir.benchmark.claims;

import dev.weir.base.Sql;
import dev.weir.benchmark.Answers;
import dev.weir.benchmark.Bench;
import dev.weir.benchmark.Duck;
import dev.weir.benchmark.Measurement;
import dev.weir.benchmark.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Spark in local mode, which loads an Iceberg table. Its time leaves out its start-up. */
record SparkContestant(Program java) implements Contestant {
  private static final String DRIVER = "Driver.java";

  /** What Spark's own launcher opens, as far as a local session needs it. */
  private static final List<String> OPENED =
      List.of(
          "java.lang",
          "java.lang.invoke",
          "java.net",
          "java.nio",
          "java.util",
          "sun.nio.ch",
          "sun.util.calendar");

  static SparkContestant in(Bench bench) throws IOException {
    Path folder = bench.newFolder();
    Texts.write(folder.resolve(DRIVER), Texts.read("spark/" + DRIVER));
    List<String> command = new ArrayList<>(jvm());
    command.addAll(
        List.of("-cp", bench.options().spark().orElseThrow().resolve("jars/*").toString(), DRIVER));
    return new SparkContestant(new Program(command, folder, Map.of("SPARK_LOCAL_IP", "127.0.0.1")));
  }

  /** The command of a JVM for Spark, which may take half of the memory. */
  static List<String> jvm() {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    OPENED.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    command.addAll(List.of("-XX:+UseParallelGC", "-XX:MaxRAMPercentage=50"));
    return command;
  }

  @Override
  public String name() {
    return "Spark";
  }

  @Override
  public Path folder() {
    return java.folder();
  }

  @Override
  public Measurement run(Step step) throws IOException, InterruptedException {
    String view = Texts.read("spark/delivered.sql").formatted(step.isWeek() ? "week" : "[0-9]*");
    Measurement whole =
        java.run(view, Texts.read(step.isWeek() ? "spark/upsert.sql" : "spark/load.sql"));
    return new Measurement(Duration.parse(whole.output().strip()), whole.peakBytes(), "");
  }

  @Override
  public String answer(Step step, String table)
      throws IOException, InterruptedException, SQLException {
    java.run("insert overwrite directory 'answer' using parquet select * from " + table);
    return Duck.value(
        Answers.fingerprint(
            Step.columnsOf(table), Sql.literal(folder().resolve("answer/*.parquet").toString())));
  }
}
