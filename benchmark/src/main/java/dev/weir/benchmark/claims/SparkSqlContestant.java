package dev.weir.benchmark.claims;

import dev.weir.base.Sql;
import dev.weir.benchmark.Answers;
import dev.weir.benchmark.Bench;
import dev.weir.benchmark.Duck;
import dev.weir.benchmark.Measurement;
import dev.weir.benchmark.Program;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Hand-written Spark SQL that does all of a build's work, through Spark Connect. Its time leaves
 * out the start of its client's JVM.
 *
 * @param rows how many the first delivery has
 */
record SparkSqlContestant(Program client, long rows) implements Contestant {
  private static final String CLIENT = "Client.java";

  static SparkSqlContestant in(Bench bench, String remote, long rows) throws IOException {
    Path folder = bench.newFolder();
    Texts.write(folder.resolve(CLIENT), Texts.read("connect/" + CLIENT));
    Path libraries = bench.options().libraries();
    List<String> command = new ArrayList<>(SparkContestant.jvm());
    command.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-cp",
            libraries.resolve("*") + File.pathSeparator + libraries.resolve("connectors/spark/*"),
            CLIENT,
            remote));
    return new SparkSqlContestant(new Program(command, folder, Map.of()), rows);
  }

  @Override
  public String name() {
    return "Spark SQL";
  }

  @Override
  public Path folder() {
    return client.folder();
  }

  @Override
  public Measurement run(Step step) throws IOException, InterruptedException {
    long delivered = step.isWeek() ? rows / 200 : rows;
    long inFile = step.isWeek() ? delivered : delivered / 49;
    // The samples are about as large as Weir's.
    String deliver =
        script("deliver")
            .replace("@FILES", step.isWeek() ? "week" : "[0-9]*")
            .replace("@SKETCH_STEP", Long.toString(1 + inFile / 4000))
            .replace(
                "@SAMPLE_STEP",
                Long.toString(1 + delivered / Math.max(4000, Math.min(40_000, delivered / 500))));
    Measurement whole =
        client.run(deliver, script(step.isWeek() ? "week" : "first"), script("models"));
    return new Measurement(Duration.parse(whole.output().strip()), whole.peakBytes(), "");
  }

  private String script(String name) throws IOException {
    return Texts.read("connect/" + name + ".sql").replace("@FOLDER", folder().toString());
  }

  /** All tables are copied out when the first is asked for, which spares starting more clients. */
  @Override
  public String answer(Step step, String table)
      throws IOException, InterruptedException, SQLException {
    Path answer = folder().resolve("answer");
    if (table.equals(step.tables().get(0))) {
      client.run(
          step.tables().stream()
              .map(
                  each ->
                      "insert overwrite directory '%s' using parquet select * from %s"
                          .formatted(answer.resolve(each), each))
              .toArray(String[]::new));
    }
    return Duck.value(
        Answers.fingerprint(
            Step.columnsOf(table), Sql.literal(answer.resolve(table + "/*.parquet").toString())));
  }
}
