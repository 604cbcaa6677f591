package dev.weir.lake.upkeep;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.lake.LakeHome;
import dev.weir.lake.disk.Storage;
import dev.weir.lake.warehouse.Volume;
import dev.weir.lake.warehouse.Warehouse;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Says in a warehouse which catalog a lake's files belong to. Two copies of one lake do not know of
 * each other, and in one warehouse each would delete what only the other needs.
 */
public final class WarehouseNote {
  private WarehouseNote() {}

  /** Leaves the note of a marked home, unless that of another copy is there. */
  public static void leave(LakeHome home) {
    Warehouse warehouse = home.warehouse();
    String note = warehouse.resolve(".lake-" + home.mark());
    Volume volume = warehouse.volume();
    warehouse.create();
    Storage.run(
        "write",
        note,
        () -> {
          if (volume.exists(note)) {
            try (InputStream bytes = volume.input(note).newStream()) {
              List<String> lines =
                  new String(bytes.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
              if (lines.size() == 2) {
                requireApart(home, new LakeHome.Recorded(lines.get(0), lines.get(1)), note);
              }
            }
          }
          // A copy may share the file with its original, through a hard link.
          volume.delete(List.of(note));
          try (OutputStream bytes = volume.output(note).create()) {
            String text = home.catalog().identity() + "\n" + warehouse + "\n";
            bytes.write(text.getBytes(StandardCharsets.UTF_8));
          }
        });
  }

  /**
   * Refuses the warehouse of another catalog.
   *
   * @param note what stands for the other catalog if that is on a server, where Weir cannot look
   */
  static void requireApart(LakeHome home, LakeHome.Recorded other, String note) {
    if (home.sharesWarehouseWith(other)) {
      throw Problem.of(
              ErrorCode.LAKE_CONFLICT,
              "The warehouse %s belongs to the catalog %s, of which this would be a copy.",
              home.warehouse(),
              other.catalog())
          .withHint(
              "Give this lake a warehouse of its own in weir.yml and run the command again; it"
                  + " copies the files. If this catalog is to take the other's place, "
                  + (other.isFile()
                      ? "delete that one."
                      : "stop using that one and delete " + note + "."))
          .toException();
    }
  }
}
