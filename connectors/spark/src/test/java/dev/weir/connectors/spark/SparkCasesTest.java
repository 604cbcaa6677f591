package dev.weir.connectors.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.weir.cases.Scenario;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs cases, as core does, in projects whose weir.yml names the cluster. One that writes its own
 * finds the URL in the variable {@code SPARK_REMOTE}, and one at which nothing listens in {@code
 * NO_SPARK}.
 */
class SparkCasesTest {
  private static final Path CASES = Path.of("src/test/resources/cases");

  @TestFactory
  List<DynamicTest> cases(@TempDir Path scratch) throws IOException {
    Pattern chosen = Pattern.compile(System.getProperty("cases", ""));
    try (Stream<Path> files = Files.walk(CASES)) {
      List<DynamicTest> tests =
          files
              .map(file -> CASES.relativize(file).toString())
              .filter(name -> name.endsWith(".case") && chosen.matcher(name).find())
              .sorted()
              .map(name -> dynamicTest(name, () -> run(name, scratch)))
              .toList();
      assertThat(tests).as("cases that match '%s'", chosen).isNotEmpty();
      return tests;
    }
  }

  private static void run(String name, Path scratch) throws IOException, InterruptedException {
    try (Socket unused = new Socket()) {
      unused.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      Scenario.run(
          CASES.resolve(name),
          scratch.resolve(name),
          TestCluster.yaml(),
          Map.of(
              "SPARK_REMOTE",
              TestCluster.remote(),
              "NO_SPARK",
              "sc://127.0.0.1:" + unused.getLocalPort()));
    }
  }
}
