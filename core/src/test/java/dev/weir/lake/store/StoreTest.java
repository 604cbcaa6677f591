package dev.weir.lake.store;

import static dev.weir.engine.Workbench.problemOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The cache, as several commands use it at once. */
@SuppressWarnings("NullAway.Init")
class StoreTest {
  private static final int SIZE = 8192;
  private static final int BOUND = 8 * SIZE;

  private final MemoryBucket bucket = new MemoryBucket();
  @TempDir private Path folder;

  @BeforeEach
  void fillBucket() {
    for (int number = 0; number < 30; number++) {
      byte[] content = new byte[SIZE];
      new Random(number).nextBytes(content);
      bucket.objects().put(number + ".parquet", content);
    }
  }

  private Store open() {
    return new Store(bucket.settings(folder, BOUND));
  }

  private static Map<String, Long> files(IntStream numbers) {
    Map<String, Long> sizes = new TreeMap<>();
    numbers.forEach(number -> sizes.put(number + ".parquet", (long) SIZE));
    return sizes;
  }

  private void check(Map<String, Path> copies) {
    copies.forEach((key, copy) -> assertThat(copy).hasBinaryContent(bucket.objects().get(key)));
  }

  private void use(Store store, IntStream numbers) {
    Map<String, Path> copies = store.hold(files(numbers)).orElseThrow();
    check(copies);
    new LocalCopies(copies).close();
  }

  @Test
  void commandsThatCompeteReadWholeFilesAndKeepTheBound() {
    LongStream.range(0, 4)
        .mapToObj(
            seed ->
                CompletableFuture.runAsync(() -> compete(seed), work -> new Thread(work).start()))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(folder.resolve("cache/held")).isEmptyDirectory();
  }

  private void compete(long seed) {
    Random random = new Random(seed);
    try (Store store = open()) {
      for (int round = 0; round < 25; round++) {
        Map<String, Long> wanted = files(random.ints(3, 0, 12));
        Map<String, Path> copies = new TreeMap<>(store.hold(wanted).orElse(Map.of()));
        wanted.keySet().forEach(key -> copies.computeIfAbsent(key, any -> store.pass(key, SIZE)));
        assertThat(store.cachedBytes()).isLessThanOrEqualTo(BOUND);
        check(copies);
        new LocalCopies(copies).close();
      }
    }
  }

  @Test
  void evictsNothingThatIsHeldAndALongScanEvictsLittleElse() {
    try (Store one = open();
        Store other = open()) {
      Map<String, Path> held = one.hold(files(IntStream.range(0, 5))).orElseThrow();
      assertThat(other.hold(files(IntStream.range(5, 10)))).isEmpty();
      new LocalCopies(held).close();

      IntStream.range(10, 30)
          .forEach(number -> other.pass(number + ".parquet", SIZE).toFile().delete());
      bucket.downloads();
      use(one, IntStream.range(0, 5));

      assertThat(bucket.downloads()).isEmpty();
    }
  }

  @Test
  void takesOverWhatAKilledProcessHeldOrLeftHalfDone() throws IOException {
    try (Store store = open()) {
      use(store, IntStream.range(0, 6));
      Path dead = Files.createDirectories(folder.resolve("cache/held/work-dead"));
      Files.write(dead.resolve("lock"), new byte[1]);
      for (int number = 0; number < 6; number++) {
        Files.createLink(
            dead.resolve("file-" + number), store.cached(number + ".parquet").orElseThrow());
      }
      Path first = store.cached("0.parquet").orElseThrow();
      Files.write(Files.move(first, Path.of(first + ".part")), new byte[SIZE]);
      Files.write(store.cached("1.parquet").orElseThrow(), new byte[7]);
      Files.writeString(folder.resolve("cache/usage"), "");

      use(store, IntStream.of(0, 1, 10, 11, 12, 13));

      assertThat(dead).doesNotExist();
    }
  }

  @Test
  void namesAFileThatIsGoneOrChangedAndKeepsNoCopyOfIt() {
    bucket.objects().remove("0.parquet");
    bucket.objects().put("1.parquet", new byte[SIZE + 1]);
    try (Store store = open()) {
      assertThat(problemOf(() -> use(store, IntStream.of(0))).details())
          .containsExactly("It does not exist.");
      assertThat(problemOf(() -> use(store, IntStream.of(1))).message())
          .isEqualTo("Cannot read s3://memory/1.parquet.");
      assertThat(store.cached("1.parquet")).isEmpty();
    }
  }

  @Test
  void namesACacheThatCannotBeUsed() throws IOException {
    Files.createFile(folder.resolve("cache"));
    try (Store store = open()) {
      assertThat(problemOf(store::cachedBytes).message()).startsWith("Cannot use the cache in");
    }
  }
}
