package dev.weir.lake.disk;

import dev.weir.base.WeirException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Forces files and folders to the disk. */
public final class DiskSync {
  /** A file system commits the syncs that wait together in one step, so many threads pay. */
  private static final int THREADS = 16;

  private DiskSync() {}

  /** Returns once all are durable. A new file's name is durable only with its folder. */
  public static void all(Set<Path> paths) {
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    try {
      CompletableFuture.allOf(
              paths.stream()
                  .map(path -> CompletableFuture.runAsync(() -> one(path), pool))
                  .toArray(CompletableFuture<?>[]::new))
          .join();
    } catch (CompletionException failure) {
      throw failure.getCause() instanceof WeirException problem ? problem : failure;
    } finally {
      pool.shutdown();
    }
  }

  /** Makes a folder and those above it, durably. */
  public static void createDirectories(Path directory) {
    Path parent = directory.getParent();
    if (parent != null && !Files.isDirectory(directory)) {
      createDirectories(parent);
      Storage.run("make the folder", directory, () -> Files.createDirectories(directory));
      one(parent);
    }
  }

  private static void one(Path path) {
    Storage.run(
        "sync",
        path,
        () -> {
          try (FileChannel channel = FileChannel.open(path, StandardOpenOption.READ)) {
            channel.force(true);
          }
        });
  }
}
