package dev.weir.benchmark.claims;

import dev.weir.benchmark.Answers;
import dev.weir.benchmark.Bench;
import dev.weir.benchmark.Measurement;
import dev.weir.benchmark.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Weir, with its default checks and durability. */
record WeirContestant(String name, Program weir, List<String> flags) implements Contestant {
  static WeirContestant in(Bench bench) throws IOException {
    Path folder = bench.newFolder();
    Texts.write(folder.resolve("dbt_project.yml"), Texts.read("dbt_project.yml"));
    Texts.write(folder.resolve("loads/raw.yml"), Texts.read("loads.yml"));
    for (String file : Texts.models()) {
      Texts.write(folder.resolve(file), Texts.read(file));
    }
    return new WeirContestant("weir", bench.weir(folder), List.of());
  }

  WeirContestant named(String other) {
    return new WeirContestant(other, weir, flags);
  }

  /** With more words on the command line of each timed run. */
  WeirContestant with(String... more) {
    return new WeirContestant(name, weir, List.of(more));
  }

  @Override
  public Path folder() {
    return weir.folder();
  }

  @Override
  public Measurement run(Step step) throws IOException, InterruptedException {
    Stream<String> command =
        step.buildsModels()
            ? Stream.of("build")
            : Stream.of("load", "--select", "source:raw.claims");
    return weir.run(Stream.concat(command, flags.stream()).toArray(String[]::new));
  }

  @Override
  public String answer(Step step, String table) throws IOException, InterruptedException {
    String relation = table.equals("claims") ? "raw.claims" : table;
    return Answers.inLake(weir, Answers.fingerprint(Step.columnsOf(table), relation));
  }
}
