package dev.weir.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.weir.load.Relay;
import dev.weir.load.Relay.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** What a warehouse in any object store promises. Each test has a folder of its own there. */
@SuppressWarnings("NullAway.Init")
public abstract class WarehouseContract {
  private static final Path CASES = Path.of("../../core/src/test/resources/cases");
  protected static final String NUMBERS =
      "select range as id, md5(range::varchar) as digest from range(2000)";

  protected final String folder = UUID.randomUUID() + "/";
  protected Relay relay;
  protected RemoteProject project;

  /** Such as {@code s3://bucket/}. */
  protected abstract String root();

  /** What goes under {@code storage} to reach the store through a port, with a key. */
  protected abstract String storage(int port, String key);

  protected abstract String key();

  /** Where the store listens. */
  protected abstract int port();

  protected abstract Map<String, byte[]> objects(String prefix);

  /** Those of core's cases that are run on this store. {@code -Dcases=REGEX} chooses others. */
  protected abstract String cases();

  @BeforeEach
  void openProject(@TempDir Path directory) throws IOException {
    relay = new Relay(port());
    project = new RemoteProject(directory);
    configure("", "");
  }

  @AfterEach
  void closeRelay() throws IOException {
    relay.close();
  }

  protected void configure(String moreStorage, String cache) throws IOException {
    String storage = storage(relay.port(), key()).replaceFirst("^\\{", "{" + moreStorage);
    project.lake(root() + folder, storage, cache);
  }

  /** The data and delete files that have been asked for since the last call. */
  protected long fetched() {
    return relay.requests().stream().filter(line -> line.contains(".parquet")).distinct().count();
  }

  @TestFactory
  List<DynamicTest> passesCasesOfTheLocalLake(@TempDir Path scratch) throws IOException {
    Pattern chosen = Pattern.compile(System.getProperty("cases", cases()));
    try (Stream<Path> files = Files.walk(CASES)) {
      List<String> names =
          files
              .map(file -> CASES.relativize(file).toString())
              .filter(name -> name.endsWith(".case") && chosen.matcher(name).find())
              .sorted()
              .toList();
      assertThat(names).isNotEmpty();
      return names.stream()
          .map(
              name ->
                  dynamicTest(
                      name,
                      () ->
                          new RemoteProject(scratch.resolve(name))
                              .lake(root() + folder + name, storage(port(), key()), "")
                              .perform(CASES.resolve(name), () -> objects(folder + name))))
          .toList();
    }
  }

  @Test
  void readsAFreshTableFromAPrivateCacheAndAnyOtherFromTheStore() throws IOException {
    project.write("models/numbers.sql", NUMBERS).weir(0, "build");

    assertThat(project.sql("select sum(id) from numbers")).containsExactly("1999000");
    assertThat(relay.requests()).isEmpty();
    assertThat(project.folder().resolve("lake/warehouse")).doesNotExist();
    try (Stream<Path> paths = Files.walk(project.cache())) {
      List<Path> copies = paths.filter(path -> path.getParent().endsWith("files")).toList();
      assertThat(copies).hasSameSizeAs(objects(folder).keySet());
      for (Path copy : copies) {
        assertThat(Files.getPosixFilePermissions(copy))
            .isEqualTo(PosixFilePermissions.fromString("rw-------"));
      }
    }

    project.emptyCache();
    assertThat(project.sql("select sum(id) from numbers")).containsExactly("1999000");
    assertThat(fetched()).isEqualTo(1);
  }

  @Test
  void triesEachRequestAgainAfterEachKindOfFault() throws IOException {
    List<Fault> kinds =
        List.of(Fault.THROTTLED, Fault.REQUEST_CUT, Fault.ANSWER_LOST, Fault.ANSWER_CUT);
    Map<String, AtomicInteger> tries = new ConcurrentHashMap<>();
    relay.disturb(
        request -> {
          int earlier =
              tries.computeIfAbsent(request, any -> new AtomicInteger()).getAndIncrement();
          boolean isData = request.contains(".parquet");
          return earlier < (isData ? kinds.size() : 1)
              ? kinds.get(isData ? earlier : tries.size() % kinds.size())
              : Fault.NONE;
        });
    project.write("models/numbers.sql", NUMBERS).weir(0, "build");
    project.emptyCache();

    assertThat(project.sql("select count(*), min(digest = md5(id::varchar)) from numbers"))
        .containsExactly("2000,true");
    assertThat(tries.keySet().stream().filter(request -> request.contains(".parquet")))
        .hasSize(2)
        .allMatch(request -> Objects.requireNonNull(tries.get(request)).get() >= kinds.size());
  }

  @Test
  void publishesNothingWhoseUploadFailed() throws IOException {
    configure("retries: 1, ", "");
    project.write("models/numbers.sql", "select 1 as id").weir(0, "build");
    project.write("models/numbers.sql", NUMBERS);

    for (String kind : List.of(".parquet", "-m0.avro", "snap-", ".metadata.json")) {
      relay.disturb(
          request ->
              request.startsWith("PUT") && request.contains(kind) ? Fault.REQUEST_CUT : Fault.NONE);
      assertThat(project.weir(1, "build")).contains("Cannot write " + root() + folder, kind);
      project.emptyCache();
      assertThat(project.sql("select count(id) from numbers")).containsExactly("1");
    }

    relay.disturb(request -> Fault.NONE);
    project.weir(0, "build");
    project.emptyCache();
    assertThat(project.sql("select count(id) from numbers")).containsExactly("2000");
  }

  @Test
  void sweepsWhatExpiredAndNothingOfOthers() throws IOException {
    project.write("models/numbers.sql", "select 1 as id").weir(0, "build");
    RemoteProject other = new RemoteProject(project.folder().resolve("other"));
    other.lake(root() + folder, storage(port(), key()), "");
    other.write("models/numbers.sql", "select 7 as id").weir(0, "build");
    project.write("models/numbers.sql", NUMBERS).weir(0, "build");

    project.weir(0, "maintain", "--keep", "0d");

    assertThat(objects(folder).keySet()).filteredOn(key -> key.endsWith(".parquet")).hasSize(2);
    project.emptyCache();
    other.emptyCache();
    assertThat(project.sql("select count(id) from numbers")).containsExactly("2000");
    assertThat(other.sql("select id from numbers")).containsExactly("7");
  }

  @Test
  void debugNamesWhatIsMissing() throws IOException {
    assertThat(project.weir(0, "debug")).contains(root() + folder.replace("/", ""), "cache");
    assertThat(objects(folder)).isEmpty();

    relay.disturb(request -> request.startsWith("PUT") ? Fault.FORBIDDEN : Fault.NONE);
    assertThat(project.weir(1, "debug")).contains("Cannot write", "may write there");

    String wrong = "d3Jvbmcta2V5";
    project.lake(root() + folder, storage(port(), wrong), "");
    assertThat(project.weir(1, "debug")).contains("credentials").doesNotContain(wrong);

    project.lake(root().replace("landing", "absent"), storage(port(), key()), "");
    assertThat(project.weir(1, "debug")).contains("Make the bucket or container");
  }
}
