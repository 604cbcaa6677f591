package dev.weir.benchmark.claims;

import dev.weir.base.Sql;
import dev.weir.benchmark.Answers;
import dev.weir.benchmark.Duck;
import dev.weir.benchmark.Measurement;
import dev.weir.benchmark.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;

/** dbt-duckdb, with the same models and tests. Two more models stand for the loads. */
record DbtContestant(Program dbt) implements Contestant {
  static DbtContestant of(Program dbt) throws IOException {
    Path folder = dbt.folder();
    Texts.write(folder.resolve("dbt_project.yml"), Texts.read("dbt_project.yml"));
    Texts.write(folder.resolve("profiles.yml"), Texts.read("dbt/profiles.yml"));
    Texts.write(folder.resolve("models/claims.sql"), Texts.read("dbt/claims.sql"));
    Texts.write(folder.resolve("models/diagnoses.sql"), Texts.read("dbt/diagnoses.sql"));
    for (String file : Texts.models()) {
      Texts.write(folder.resolve(file), Texts.read(file).replace("source('raw', ", "ref("));
    }
    return new DbtContestant(dbt);
  }

  @Override
  public String name() {
    return "dbt-duckdb";
  }

  @Override
  public Path folder() {
    return dbt.folder();
  }

  @Override
  public Measurement run(Step step) throws IOException, InterruptedException {
    return step.buildsModels() ? dbt.run("build") : dbt.run("run", "--select", "claims");
  }

  @Override
  public String answer(Step step, String table) throws SQLException {
    return Duck.value(
        "attach %s (read_only);"
                .formatted(Sql.literal(folder().resolve("warehouse.duckdb").toString()))
            + Answers.fingerprint(Step.columnsOf(table), "warehouse." + table));
  }
}
