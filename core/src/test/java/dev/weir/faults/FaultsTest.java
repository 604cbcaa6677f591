package dev.weir.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cli.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A seeded slice of the fault harness. docs/reliability.md gives the properties of a long run. */
class FaultsTest {
  @Test
  void theLakeKeepsItsPromisesWhateverStepGoesWrong(@TempDir Path work)
      throws IOException, InterruptedException {
    Path library = work.resolve("faults.so");
    Path log = Path.of("target/faults.txt");
    ProcessBuilder compiler =
        new ProcessBuilder(
            "cc", "-shared", "-fPIC", "-o", library.toString(), "src/test/c/faults.c", "-ldl");
    assertSucceeds(compiler, log);

    List<String> command = Programs.java(FaultHarness.class, temporaryFolder(work.resolve("own")));
    command.addAll(
        List.of(
            work.toString(),
            System.getProperty("seed", "1"),
            System.getProperty("faults", "20"),
            System.getProperty("kills", "4"),
            System.getProperty("races", "3")));
    command.addAll(Programs.weir(temporaryFolder(work.resolve("unpacked"))));
    ProcessBuilder harness = new ProcessBuilder(command);
    Path plan = Files.write(work.resolve("plan"), new byte[FaultyDisk.PLAN_BYTES]);
    harness.environment().put(FaultyDisk.PLAN_VARIABLE, plan.toString());
    harness.environment().put("LD_PRELOAD", library.toString());
    assertSucceeds(harness, log);
    assertThat(log).content().contains("KILL", "races with", "\n0 breaches");
  }

  private static String temporaryFolder(Path folder) throws IOException {
    return "-Djava.io.tmpdir=" + Files.createDirectories(folder);
  }

  private static void assertSucceeds(ProcessBuilder program, Path log)
      throws IOException, InterruptedException {
    int code = program.redirectErrorStream(true).redirectOutput(log.toFile()).start().waitFor();
    assertThat(code).as(Files.readString(log)).isZero();
  }
}
