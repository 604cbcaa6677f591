package dev.weir.ops;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.lake.LakeSettings;
import dev.weir.lake.disk.Storage;
import dev.weir.lake.store.StoreSettings;
import dev.weir.lake.warehouse.Volume;
import dev.weir.lake.warehouse.Warehouse;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.UUID;

/** Tries all that a run does in an object store, on one small file that it then deletes. */
final class StorageCheck {
  private static final byte[] CONTENT = "weir debug\n".getBytes(StandardCharsets.UTF_8);

  private StorageCheck() {}

  /** It tries each request only twice, since someone is waiting for the answer. */
  static String store(LakeSettings lake, StoreSettings store) {
    try (Warehouse warehouse = open(lake, store.withRetries(Math.min(1, store.retries())))) {
      Volume volume = warehouse.volume();
      String probe = warehouse.resolve(".weir-debug-" + UUID.randomUUID());
      volume.hasFolder(warehouse.root());
      Storage.run(
          "write",
          probe,
          () -> {
            try (OutputStream output = volume.output(probe).create()) {
              output.write(CONTENT);
            }
          });
      warehouse.sync(List.of(probe));
      try {
        requireSame(volume, probe);
      } finally {
        volume.delete(List.of(probe));
      }
      return warehouse + ", which may be listed, written, read and deleted from";
    }
  }

  static String cache(LakeSettings lake, StoreSettings store) {
    try (Warehouse warehouse = open(lake, store)) {
      return String.format(
          Locale.ROOT,
          "%s, %,d of %,d MB used",
          store.cache(),
          warehouse.store().orElseThrow().cachedBytes() / 1_000_000,
          store.cacheBytes() / 1_000_000);
    }
  }

  private static void requireSame(Volume volume, String probe) {
    Storage.run(
        "read",
        probe,
        () -> {
          try (InputStream input = volume.input(probe).newStream()) {
            if (!Arrays.equals(input.readAllBytes(), CONTENT)) {
              throw Problem.of(
                      ErrorCode.STORAGE_ERROR, "%s came back other than it was written.", probe)
                  .withHint("See that no proxy changes what goes to the store or comes from it.")
                  .toException();
            }
          }
        });
  }

  private static Warehouse open(LakeSettings lake, StoreSettings store) {
    return Warehouse.of(lake.directory(), lake.warehouse(), store);
  }
}
