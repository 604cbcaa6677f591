package dev.weir.load;

import dev.weir.base.Cancellation;
import dev.weir.base.Digest;
import dev.weir.base.RelationName;
import dev.weir.base.WeirException;
import dev.weir.lake.Lake;
import dev.weir.load.files.Shelf;
import dev.weir.load.files.SourceFile;
import dev.weir.load.files.Stillness;
import dev.weir.load.source.Access;
import dev.weir.load.source.Feed;
import dev.weir.project.loads.FileOrigin;
import dev.weir.project.loads.LoadDefinition;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Looks again and again whether a load has something to read, and reads no rows for it. While
 * neither the listing nor the lake changes, a look at files is one listing. For one thread.
 */
public final class SourceWatch {
  private final LoadDefinition load;
  private final RelationName table;
  private final Access access;

  /** By name, the files of the last listing, and since which tick of the system each is so. */
  private Map<String, Sighting> listed = Map.of();

  private @Nullable Sight last;
  private String lastStamp = "";

  /** What a load would find. */
  public enum State {
    NOTHING,
    /** Files have come that may still be being written. */
    UNFINISHED,
    READY
  }

  /**
   * @param mark differs whenever what is waiting does
   */
  public record Sight(State state, String mark) {}

  private record Sighting(SourceFile.Stamp stamp, long sinceNanos) {}

  public SourceWatch(
      LoadDefinition load,
      RelationName table,
      Path project,
      Map<String, String> environment,
      Cancellation cancellation) {
    this.load = load;
    this.table = table;
    this.access = new Access(project, environment, cancellation, 0);
  }

  /** False for a database, which has to be read to tell what is new in it. */
  public static boolean canTell(LoadDefinition load) {
    return !(load.from() instanceof Feed feed) || feed.knowsWhatIsDue();
  }

  /** Whether a look costs no request to another machine. */
  public boolean isLocal() {
    return load.from() instanceof FileOrigin from && from.remote() == null;
  }

  public boolean isFeed() {
    return load.from() instanceof Feed;
  }

  /**
   * @param stamp differs after any change to the lake or its decisions
   * @param lake is asked only if something has changed
   */
  public Sight look(String stamp, Supplier<Lake> lake) {
    if (!(load.from() instanceof FileOrigin from)) {
      List<String> due = pending(lake.get());
      return new Sight(due.isEmpty() ? State.NOTHING : State.READY, Digest.of(due));
    }
    List<SourceFile> files;
    try (Shelf shelf = new Shelf(from, access)) {
      files = shelf.list();
    }
    Map<String, Sighting> before = listed;
    listed = new HashMap<>();
    boolean isGrowing = false;
    for (SourceFile file : files) {
      Sighting known = before.get(file.name());
      boolean isSame = known != null && known.stamp().equals(file.stamp());
      isGrowing |= known != null && !isSame;
      listed.put(file.name(), isSame ? known : new Sighting(file.stamp(), System.nanoTime()));
    }
    Sight sight = last;
    if (sight == null
        || sight.state() == State.UNFINISHED
        || !stamp.equals(lastStamp)
        || !listed.equals(before)) {
      last = null;
      sight = judge(from, files, isGrowing, lake.get());
    }
    last = sight;
    lastStamp = stamp;
    return sight;
  }

  private Sight judge(FileOrigin from, List<SourceFile> files, boolean isGrowing, Lake lake) {
    Set<String> names = Set.copyOf(pending(lake));
    List<SourceFile> due = files.stream().filter(file -> names.contains(file.name())).toList();
    String mark = Digest.of(due.stream().map(file -> file.name() + file.stamp()).toList());
    if (due.isEmpty()) {
      return new Sight(State.NOTHING, mark);
    }
    // One settled file is enough, since a steady stream of files would otherwise never be loaded.
    boolean isReady =
        from.settle().isZero()
            || from.remote() != null
            || (!isGrowing
                && due.stream().anyMatch(file -> hasSettled(file, from.settle()))
                && areClosed(due));
    return new Sight(isReady ? State.READY : State.UNFINISHED, mark);
  }

  /** A file server's clock may be ahead, so the time since the file was first seen counts too. */
  private boolean hasSettled(SourceFile file, Duration settle) {
    long since = Objects.requireNonNull(listed.get(file.name())).sinceNanos();
    return System.nanoTime() - since >= settle.toNanos()
        || Instant.EPOCH
            .plusNanos(file.stamp().modifiedNanos())
            .plus(settle)
            .isBefore(Instant.now());
  }

  private boolean areClosed(List<SourceFile> files) {
    try {
      new Stillness(Duration.ofNanos(1), access.cancellation()).require(files, Instant.now());
      return true;
    } catch (WeirException stillWritten) {
      return false;
    }
  }

  private List<String> pending(Lake lake) {
    return Loader.pending(
        load,
        table,
        lake.current(),
        access.projectDirectory(),
        access.environment(),
        lake.decisions().list(load.name()));
  }
}
