package dev.weir.benchmark.claims;

import dev.weir.benchmark.Measurement;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;

/** A program that does the suite's work in a folder of its own. */
interface Contestant {
  String name();

  Path folder();

  Measurement run(Step step) throws IOException, InterruptedException;

  /** The fingerprint of one of the tables that a step has left. */
  String answer(Step step, String table) throws IOException, InterruptedException, SQLException;
}
