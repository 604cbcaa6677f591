package dev.weir.lake.upkeep;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.lake.LakeHome;
import dev.weir.lake.disk.Storage;
import dev.weir.lake.warehouse.Volume;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Says in a warehouse which catalog a lake's files belong to. Two copies of one lake do not know of
 * each other, and in one warehouse each would delete what only the other needs.
 *
 * @param home with the lake's mark
 */
public record WarehouseNote(LakeHome home) {
  /** Leaves the note, in the place of any other. */
  public void leave() {
    home.warehouse().create();
    Storage.run(
        "write",
        location(),
        () -> {
          // A copy may share the file with its original, through a hard link.
          volume().delete(List.of(location()));
          try (OutputStream bytes = volume().output(location()).create()) {
            String text = home.catalog().identity() + "\n" + home.warehouse() + "\n";
            bytes.write(text.getBytes(StandardCharsets.UTF_8));
          }
        });
    volume().sync(List.of(location()));
  }

  /** Refuses a folder or a bucket that only has the name of a shared lake's warehouse. */
  public void requireSeen() {
    if (!volume().exists(location())) {
      throw Problem.of(
              ErrorCode.STORAGE_ERROR,
              "What this machine sees at %s is not the warehouse of this shared lake.",
              home.warehouse())
          .withHint(
              "All machines must see the same files there: use one object store and endpoint, or a shared mount."
                  + " If they do, make the file "
                  + location()
                  + " again, empty.")
          .toException();
    }
  }

  /**
   * Refuses a warehouse in which the lake lives already. Catalogs on two servers may have the same
   * name, so to one that has never held the lake, any note is another's.
   */
  public void requireNone() {
    read()
        .filter(other -> home.warehouse().isAt(other.warehouse()))
        .ifPresent(other -> refuse(other, location()));
  }

  /** Refuses a warehouse that belongs to the catalog of which this is a copy, or to a third. */
  void requireApartFrom(LakeHome.Recorded original) {
    // Whether a catalog on a server is still in use, only its note can say.
    Stream.concat(Stream.of(original).filter(LakeHome.Recorded::isFile), read().stream())
        .filter(home::sharesWarehouseWith)
        .forEach(other -> refuse(other, other.isFile() ? other.catalog() : location()));
  }

  private void refuse(LakeHome.Recorded other, String obstacle) {
    throw Problem.of(
            ErrorCode.LAKE_CONFLICT,
            "The warehouse %s belongs to the catalog %s, of which this would be a copy.",
            home.warehouse(),
            other.catalog())
        .withHint(
            "Give this lake a warehouse of its own in weir.yml and run the command again; it"
                + " copies the files. If this catalog is to take the other's place, stop using that"
                + " one and delete "
                + obstacle
                + ".")
        .toException();
  }

  private Optional<LakeHome.Recorded> read() {
    if (!volume().exists(location())) {
      return Optional.empty();
    }
    List<String> lines =
        Storage.get(
            "read",
            location(),
            () -> {
              try (InputStream bytes = volume().input(location()).newStream()) {
                return new String(bytes.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
              }
            });
    return lines.size() == 2
        ? Optional.of(new LakeHome.Recorded(lines.get(0), lines.get(1)))
        : Optional.empty();
  }

  private String location() {
    return home.warehouse().resolve(".lake-" + home.mark());
  }

  private Volume volume() {
    return home.warehouse().volume();
  }
}
