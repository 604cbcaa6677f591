package dev.weir.lake.shared;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.lake.TestCatalog;
import dev.weir.servers.RestCatalogServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Eight processes, each with a checkout of its own, load, build and tidy one lake at once. */
class CompetingRunsTest {
  private static final int PROCESSES = 8;

  /** Lands a file on each site in turn, and builds. The first also sweeps all that it can. */
  static final class Competitor {
    private Competitor() {}

    public static void main(String[] arguments) {
      int number = Integer.parseInt(arguments[0]);
      for (String site : List.of(arguments).subList(1, arguments.length)) {
        Machine machine = new Machine(Path.of(site), "machine" + number);
        machine.weir(0, "build", "--select", "own_" + number);
        machine.deliver(number).weir(0, "build", "--select", "source:raw.orders+");
        if (number == 0) {
          machine.weir(0, "maintain", "--keep", "0s");
        }
      }
    }
  }

  @Test
  void nothingIsLostOrLoadedTwice(@TempDir Path folder) throws IOException, InterruptedException {
    Path postgres = folder.resolve("postgres");
    Path rest = folder.resolve("rest");
    RestCatalogServer server = new RestCatalogServer(rest);
    checkOut(postgres, "catalog: '%s'".formatted(TestCatalog.POSTGRESQL.create()));
    checkOut(
        rest,
        "catalog: '%s', state: '%s'".formatted(server.url(), TestCatalog.POSTGRESQL.create()));

    List<Process> processes = new ArrayList<>();
    try {
      for (int number = 0; number < PROCESSES; number++) {
        processes.add(start(number, folder, postgres, rest));
      }
      for (int number = 0; number < PROCESSES; number++) {
        assertThat(processes.get(number).waitFor(10, TimeUnit.MINUTES)).isTrue();
        assertThat(processes.get(number).exitValue())
            .as(Files.readString(folder.resolve(number + ".log")))
            .isZero();
      }
    } finally {
      processes.forEach(Process::destroyForcibly);
    }

    List<String> all = IntStream.range(0, PROCESSES).mapToObj(Integer::toString).toList();
    String own =
        all.stream().map(number -> "from own_" + number).collect(Collectors.joining(" union all "));
    for (Path site : List.of(postgres, rest)) {
      Machine machine = new Machine(site, "machine0");
      assertThat(machine.orders()).isEqualTo(all);
      assertThat(machine.sql("from total")).containsExactly("" + PROCESSES);
      assertThat(machine.sql(own + " order by 1")).isEqualTo(all);
    }
    try (JdbcCatalog served = server.contents()) {
      assertThat(served.loadTable(TableIdentifier.of("raw", "orders")).currentSnapshot().summary())
          .containsEntry("total-records", "" + PROCESSES);
    }
  }

  private static void checkOut(Path site, String lake) {
    for (int number = 0; number < PROCESSES; number++) {
      new Machine(site, "machine" + number)
          .with(lake)
          .write("models/own_" + number + ".sql", "select " + number + " as id");
    }
  }

  private static Process start(int number, Path logs, Path... sites) throws IOException {
    List<String> arguments = new ArrayList<>(List.of(Integer.toString(number)));
    Stream.of(sites).map(Path::toString).forEach(arguments::add);
    return Machine.process(Competitor.class, arguments)
        .redirectErrorStream(true)
        .redirectOutput(logs.resolve(number + ".log").toFile())
        .start();
  }
}
