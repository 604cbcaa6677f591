package dev.weir.load;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.Json;
import dev.weir.cli.Main;
import dev.weir.cli.Programs;
import dev.weir.cli.Weir;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What every kind of source promises. A connector's test extends this, and gives each test a source
 * of its own, which is empty at first and has the columns {@code id} and {@code amount}.
 */
public abstract class ConnectorContract {
  private static final String STAGED = "the load is staged";

  @TempDir protected Path project;

  private final List<Long> expected = new ArrayList<>();

  /** A row of the source. The amount is text there, and the load declares it a number. */
  public record Item(long id, String amount) {}

  /** The load's {@code from}, as YAML on one line. */
  protected abstract String from() throws Exception;

  /** Adds rows to the source, as one file, commit or batch of messages. Ids only ever rise. */
  protected abstract void deliver(List<Item> items) throws Exception;

  /** The variables that {@link #from} needs. */
  protected Map<String, String> environment() {
    return Map.of();
  }

  /** Whether each row is a delivery of its own, so that a rejection takes no other with it. */
  protected boolean deliversEachRowAlone() {
    return false;
  }

  @Test
  protected void loadsEachRowOnce() throws Exception {
    define("");
    deliverSound(1, 50);
    assertThat(weir("plan").output()).contains("raw.items");
    assertThat(build(0).at("/ledger/inserted").asLong()).isEqualTo(50);

    JsonNode again = build(0);
    assertThat(again.get("status").asText()).isEqualTo("reused");
    assertThat(again.at("/ledger/read").asLong()).isZero();

    deliverSound(51, 60);
    deliverSound(61, 70);
    assertThat(build(0).at("/ledger/read").asLong()).isEqualTo(20);
    assertLoadedOnce();
  }

  @Test
  protected void balancesItsLedger() throws Exception {
    define("where: id % 10 <> 0, tolerate: 1,");
    deliverSound(1, 20);
    deliver(List.of(new Item(21, "oops"), new Item(22, "22")));
    JsonNode ledger = build(0).get("ledger");
    assertThat(List.of("read", "filtered", "quarantined", "inserted"))
        .map(figure -> ledger.get(figure).asLong())
        .containsExactly(22L, 2L, 1L, 19L);
    assertThat(column("select _record from raw.items__quarantine"))
        .singleElement()
        .asString()
        .contains("oops");
  }

  @Test
  protected void resumesAfterAKill() throws Exception {
    define("");
    deliverSound(1, 10);
    build(0);
    deliverSound(11, 20);
    kill(() -> false);
    assertThat(column("select count(*) from raw.items")).containsExactly("10");

    deliverSound(21, 30);
    build(0);
    assertLoadedOnce();
  }

  @Test
  protected void resumesAfterAKillInTheMiddleOfARead() throws Exception {
    define("");
    deliverSound(1, 10);
    build(0);
    deliverSound(11, 40);
    kill(this::hasWorkingCopy);
    assertThat(column("select count(*) from raw.items")).containsExactly("10");

    build(0);
    assertLoadedOnce();
  }

  @Test
  protected void aHeldRunKeepsItsPlaceAndAnApprovalOutlastsLaterRows() throws Exception {
    holdADelivery();
    assertThat(build(1).at("/ledger/read").asLong()).isEqualTo(2);
    assertLoadedOnce();

    deliverSound(8, 9);
    weir("approve");
    expected.add(7L);
    build(0);
    assertLoadedOnce();
    assertThat(column("select count(*) from raw.items__quarantine")).containsExactly("1");
  }

  @Test
  protected void aRollbackLoadsAgainUnlessItRejects() throws Exception {
    define("");
    deliverSound(1, 5);
    build(0);
    deliver(List.of(new Item(6, "6")));
    deliver(List.of(new Item(7, "7")));
    build(0);
    weir("rollback", "last");
    assertThat(build(0).at("/ledger/inserted").asLong()).isEqualTo(2);

    weir("rollback", "last", "--reject");
    deliverSound(8, 9);
    build(0);
    assertLoadedOnce();
  }

  @Test
  protected void aRejectionLetsLaterDeliveriesFlow() throws Exception {
    holdADelivery();
    deliverSound(8, 9);
    weir("reject");
    if (deliversEachRowAlone()) {
      expected.add(7L);
    }
    build(0);
    assertLoadedOnce();

    deliverSound(10, 11);
    build(0);
    assertLoadedOnce();
  }

  @Test
  protected void aFailedTestKeepsThePosition() throws Exception {
    define("");
    deliverSound(1, 5);
    build(0);
    deliverSound(6, 9);
    Path failing = write("tests/never.sql", "select * from {{ source('raw', 'items') }}");
    assertThat(new Weir(project, environment()).run("build").code()).isOne();
    assertThat(column("select count(*) from raw.items")).containsExactly("5");

    Files.delete(failing);
    build(0);
    assertLoadedOnce();
  }

  private void holdADelivery() throws Exception {
    define("");
    deliverSound(1, 5);
    build(0);
    deliver(List.of(new Item(6, "oops"), new Item(7, "7")));
    assertThat(build(1).get("status").asText()).isEqualTo("held");
  }

  /** Whether a load has begun to put what it reads into a file. */
  private boolean hasWorkingCopy() {
    File[] folders = project.resolve("target/spill").toFile().listFiles();
    return Stream.ofNullable(folders)
        .flatMap(Stream::of)
        .filter(folder -> folder.getName().startsWith("load-"))
        .flatMap(folder -> Stream.ofNullable(folder.list()).flatMap(Stream::of))
        .anyMatch(name -> name.endsWith(".tmp"));
  }

  /** Kills a build as soon as a condition holds, and at the latest once the load is staged. */
  private void kill(BooleanSupplier due) throws IOException, InterruptedException {
    Path endless =
        write(
            "models/endless.sql",
            """
            {%% if execute %%}{{ log('%s', info=true) }}{%% endif %%}
            select sum(hash(range + id)) as total
            from {{ source('raw', 'items') }}, range(1000000000000000)"""
                .formatted(STAGED));
    List<String> command =
        Programs.java(
            Main.class, "-Djava.io.tmpdir=" + Files.createDirectories(project.resolve("tmp")));
    command.add("build");
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(project.toFile()).redirectErrorStream(true);
    builder.environment().putAll(environment());
    Path log = project.resolve("tmp/output.txt");
    Process process = builder.redirectOutput(log.toFile()).start();
    try {
      while (!due.getAsBoolean() && !Files.readString(log, ISO_8859_1).contains(STAGED)) {
        assertThat(process.waitFor(1, TimeUnit.MILLISECONDS))
            .as(Files.readString(log, ISO_8859_1))
            .isFalse();
      }
    } finally {
      process.destroyForcibly().waitFor();
    }
    Files.delete(endless);
  }

  private void define(String settings) throws Exception {
    write("dbt_project.yml", "name: contract");
    write(
        "loads/items.yml",
        "loads:\n  - {name: raw.items, %s columns: {amount: bigint}, from: %s}"
            .formatted(settings, from()));
  }

  private void deliverSound(long first, long last) throws Exception {
    List<Long> ids = LongStream.rangeClosed(first, last).boxed().toList();
    deliver(ids.stream().map(id -> new Item(id, String.valueOf(id))).toList());
    expected.addAll(ids);
  }

  private void assertLoadedOnce() {
    assertThat(column("select id from raw.items where amount = id"))
        .map(Long::valueOf)
        .containsExactlyInAnyOrderElementsOf(expected);
    assertThat(column("select count(*) from raw.items")).containsExactly("" + expected.size());
  }

  /** Builds, and gives the load's entry in the run's record. */
  private JsonNode build(int code) {
    Weir.Result result = new Weir(project, environment()).run("build");
    assertThat(result.code()).as(result.everything()).isEqualTo(code);
    return Json.tree(weir("runs", "last", "--json").output()).at("/nodes/0");
  }

  private List<String> column(String query) {
    return weir("sql", query, "--format", "csv").output().lines().skip(1).toList();
  }

  private Weir.Result weir(String... arguments) {
    Weir.Result result = new Weir(project, environment()).run(arguments);
    assertThat(result.code()).as(result.everything()).isZero();
    return result;
  }

  private Path write(String name, String text) throws IOException {
    Path file = project.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text + "\n");
  }
}
