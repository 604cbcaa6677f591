package dev.weir.benchmark.claims;

import dev.weir.base.Sql;
import dev.weir.benchmark.Answers;
import dev.weir.benchmark.Duck;
import dev.weir.benchmark.Gzip;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The files of one seed and scale. */
record Deliveries(Path folder, long seed, long rows) {
  private static final int FILES = 49;
  private static final String DIAGNOSES = "diagnoses.csv";
  private static final String WEEK = "claims-week.csv.gz";

  /** Makes the files, unless an earlier workload has. */
  static Deliveries in(Path shared, long seed, long rows)
      throws IOException, SQLException, InterruptedException, ExecutionException {
    Deliveries deliveries = new Deliveries(shared.resolve("claims-" + rows), seed, rows);
    if (!Files.exists(deliveries.folder.resolve(WEEK))) {
      deliveries.generate();
    }
    return deliveries;
  }

  long rows(Step step) {
    return step.isWeek() ? rows / 200 : rows;
  }

  /** Puts a step's files in a contestant's folder {@code landing}. */
  void deliver(Step step, Path project) throws IOException {
    Path landing = Files.createDirectories(project.resolve("landing"));
    Stream<String> first =
        Stream.concat(Stream.of(DIAGNOSES), IntStream.range(0, FILES).mapToObj(Deliveries::name));
    for (String name : step.isWeek() ? List.of(WEEK) : first.toList()) {
      Files.createLink(landing.resolve(name), folder.resolve(name));
    }
  }

  /** The fingerprint of the loaded claims after a step, which is worked out without the files. */
  String expectedClaims(Step step) throws IOException, SQLException {
    Path kept = folder.resolve("fingerprint");
    if (!Files.exists(kept)) {
      Files.writeString(kept, fingerprint(claims(0, rows)));
    }
    String first = Files.readString(kept);
    return step.isWeek()
        ? Answers.changed(first, fingerprint("from corrections(false)"), fingerprint("from week()"))
        : first;
  }

  private String fingerprint(String claims) throws IOException, SQLException {
    return Duck.value(
        macros()
            + Answers.fingerprint(
                Step.columnsOf("claims"), "(" + claims + ") where practitioner_role = 'RND'"));
  }

  private void generate()
      throws IOException, SQLException, InterruptedException, ExecutionException {
    Files.createDirectories(folder);
    List<Callable<Path>> files = new ArrayList<>();
    for (int index = 0; index < FILES; index++) {
      String query = claims(rows * index / FILES, rows * (index + 1) / FILES);
      String name = name(index);
      files.add(() -> writePacked(query, name));
    }
    // One thread compresses each file.
    ForkJoinPool pool = new ForkJoinPool();
    try {
      for (Future<Path> file : pool.invokeAll(files)) {
        file.get();
      }
    } finally {
      pool.shutdown();
    }
    write("from diagnoses()", DIAGNOSES);
    writePacked("from week()", WEEK);
  }

  private Path writePacked(String query, String name) throws IOException, SQLException {
    Path plain = write(query, name.replace(".gz", ""));
    Path file = folder.resolve(name);
    Gzip.pack(plain, file);
    Files.delete(plain);
    return file;
  }

  private Path write(String query, String name) throws IOException, SQLException {
    Path file = folder.resolve(name);
    Duck.execute(macros() + "copy (%s) to %s".formatted(query, Sql.literal(file.toString())));
    return file;
  }

  private String macros() throws IOException {
    return "set variable seed = %d::bigint; set variable rows = %d::bigint;".formatted(seed, rows)
        + Texts.read("generator.sql");
  }

  private static String claims(long from, long until) {
    return "from claims('from range(%d, %d)', false)".formatted(from, until);
  }

  private static String name(int index) {
    return "claims-%02d.csv.gz".formatted(index + 1);
  }
}
