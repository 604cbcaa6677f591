package dev.weir.benchmark.claims;

import dev.weir.benchmark.Answers;
import dev.weir.benchmark.Bench;
import dev.weir.benchmark.Duck;
import dev.weir.benchmark.Measurement;
import dev.weir.benchmark.Program;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The floor: a script that writes the same rows as Parquet files, and has no catalog, no commit, no
 * check of its casts and no count of its rows.
 */
public record BareDuckDb(Program java) implements Contestant {
  private static final String SCRIPT = "script.sql";

  /** Runs the script in the working directory, and prints the first value of its last statement. */
  public static void main(String[] arguments) throws IOException, SQLException {
    System.out.println(Duck.value(Files.readString(Path.of(SCRIPT))));
  }

  public static BareDuckDb in(Bench bench) throws IOException {
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> entry.contains("duckdb") || Files.isDirectory(Path.of(entry)))
            .map(entry -> Path.of(entry).toAbsolutePath().toString())
            .collect(Collectors.joining(File.pathSeparator));
    List<String> java =
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-cp",
            classPath,
            BareDuckDb.class.getName());
    return new BareDuckDb(new Program(java, bench.newFolder(), Map.of()));
  }

  @Override
  public String name() {
    return "bare DuckDB";
  }

  @Override
  public Path folder() {
    return java.folder();
  }

  @Override
  public Measurement run(Step step) throws IOException, InterruptedException {
    StringBuilder script =
        new StringBuilder(Texts.read(step.isWeek() ? "bare/upsert.sql" : "bare/load.sql"));
    if (step.buildsModels()) {
      script.append(Texts.read(step.isWeek() ? "bare/merge.sql" : "bare/lines.sql"));
      for (String table : Texts.SUMMARIES) {
        String query =
            Texts.read("models/" + table + ".sql").replaceAll("\\{\\{ ref\\('(\\w+)'\\) }}", "$1");
        script.append(
            "create table %1$s as %2$s; copy %1$s to '%1$s.parquet';".formatted(table, query));
      }
    }
    return run(script + "select 'done'");
  }

  @Override
  public String answer(Step step, String table) throws IOException, InterruptedException {
    String source =
        Texts.SUMMARIES.contains(table)
            ? "'" + table + ".parquet'"
            : step.isWeek() ? "merged('" + table + "')" : "stored('" + table + "/**/*.parquet')";
    return run(Answers.fingerprint(Step.columnsOf(table), source)).output().strip();
  }

  private Measurement run(String script) throws IOException, InterruptedException {
    return runScript(Texts.read("bare/common.sql") + script);
  }

  /** Runs statements, the last of which is a query, in a process of their own. */
  public Measurement runScript(String script) throws IOException, InterruptedException {
    Texts.write(folder().resolve(SCRIPT), script);
    return java.run();
  }
}
