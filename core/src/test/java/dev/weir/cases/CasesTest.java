package dev.weir.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.weir.cli.Programs;
import dev.weir.cli.view.Words;
import dev.weir.lake.TestCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs every case. The README beside the cases describes them, and how to choose some. */
class CasesTest {
  private static final Path CASES = Path.of("src/test/resources/cases");
  private static final Set<String> ON_EVERY_CATALOG =
      Set.of(
          "core/reject-lets-later-files-through.case",
          "erasure/held.case",
          "erasure/restore.case",
          "versions/kinds.case",
          "versions/merge-reshaped.case");

  @TestFactory
  List<DynamicTest> cases(@TempDir Path scratch) throws IOException {
    Map<String, String> variables =
        Map.of("DATA", data(scratch).toString(), "WEIR", launcher(scratch).toString());
    Pattern chosen = Pattern.compile(System.getProperty("cases", ""));
    try (Stream<Path> files = Files.walk(CASES)) {
      List<DynamicTest> tests =
          files
              .map(file -> CASES.relativize(file).toString())
              .filter(name -> name.endsWith(".case") && chosen.matcher(name).find())
              .sorted()
              .flatMap(
                  name ->
                      catalogs(name)
                          .map(
                              kind ->
                                  dynamicTest(
                                      name + " on " + kind,
                                      () -> run(name, kind, scratch, variables))))
              .toList();
      assertThat(tests).as("cases that match '%s'", chosen).isNotEmpty();
      return tests;
    }
  }

  private static Stream<TestCatalog> catalogs(String name) {
    String chosen = System.getProperty("catalog");
    if (chosen != null) {
      return Stream.of(TestCatalog.valueOf(chosen));
    }
    return ON_EVERY_CATALOG.contains(name)
        ? Stream.of(TestCatalog.values())
        : Stream.of(TestCatalog.SQLITE);
  }

  private static void run(
      String name, TestCatalog kind, Path scratch, Map<String, String> variables)
      throws IOException, InterruptedException {
    Scenario scenario =
        new Scenario(scratch.resolve("projects/" + kind).resolve(name), kind, variables);
    for (Step step : Step.read(CASES.resolve(name))) {
      try {
        scenario.perform(step);
      } catch (AssertionError mismatch) {
        // Maven's summary numbers dynamic tests and does not name them.
        throw new AssertionError(name + " on " + kind + ": " + mismatch.getMessage(), mismatch);
      }
    }
  }

  private static Path data(Path scratch) throws IOException {
    Path data = Files.createDirectory(scratch.resolve("data"));
    Files.createSymbolicLink(
        data.resolve("meters"), Path.of("../examples/meters/landing").toRealPath());
    Files.createSymbolicLink(data.resolve("formats"), CASES.resolveSibling("formats").toRealPath());
    return data;
  }

  private static Path launcher(Path scratch) throws IOException {
    String weir = Words.command(Programs.weir());
    Path script =
        Files.writeString(scratch.resolve("weir"), "#!/bin/sh\nexec " + weir + " \"$@\"\n");
    return Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
  }
}
