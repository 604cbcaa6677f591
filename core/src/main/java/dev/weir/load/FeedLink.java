package dev.weir.load;

import dev.weir.base.ConnectorModule;
import dev.weir.base.RelationName;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.load.files.Scratch;
import dev.weir.load.source.Access;
import dev.weir.load.source.Batch;
import dev.weir.load.source.Feed;
import dev.weir.load.source.FeedContext;
import dev.weir.load.source.FeedReader;
import dev.weir.project.loads.LoadDefinition;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A run's connection to a feed, which is made anew after a transient fault. */
final class FeedLink implements FeedContext, AutoCloseable {
  private final Feed feed;
  private final Bay bay;
  private final Access access;
  private BatchFiles files;
  private BatchFiles ahead;
  private @Nullable FeedReader reader;

  private record BatchFiles(Scratch scratch, List<Path> made) {
    BatchFiles(Bay bay) {
      this(new Scratch(bay.context().scratchDirectory()), new CopyOnWriteArrayList<>());
    }

    Path newFile() {
      Path file = scratch.newFile();
      made.add(file);
      return file;
    }
  }

  FeedLink(Feed feed, Bay bay) {
    this.feed = feed;
    this.bay = bay;
    this.access = bay.context().access(bay.load());
    this.files = new BatchFiles(bay);
    this.ahead = new BatchFiles(bay);
  }

  static RelationName memoryOf(RelationName load) {
    return load.withSuffix("__seen");
  }

  /** No row of a batch is taken until all of it has come, so a retry doubles nothing. */
  Optional<Batch> next(@Nullable String from, @Nullable String until) {
    return access.retrying(
        () -> {
          files.scratch().close();
          files = ahead;
          ahead = new BatchFiles(bay);
          try (ConnectorModule.Scope ignored = ConnectorModule.around(feed)) {
            if (reader == null) {
              reader = feed.open(this);
            }
            return reader.next(from, until);
          } catch (RuntimeException failure) {
            disconnect();
            throw failure;
          }
        });
  }

  @Override
  public void close() {
    disconnect();
    files.scratch().close();
    ahead.scratch().close();
  }

  private void disconnect() {
    FeedReader open = reader;
    reader = null;
    if (open != null) {
      try (ConnectorModule.Scope ignored = ConnectorModule.around(feed)) {
        open.close();
      }
    }
  }

  @Override
  public LoadDefinition load() {
    return bay.load();
  }

  @Override
  public Access access() {
    return access;
  }

  @Override
  public Session session() {
    return bay.context().session();
  }

  @Override
  public Path newFile() {
    return files.newFile();
  }

  @Override
  public Supplier<Path> filesAhead() {
    return ahead::newFile;
  }

  /** The size of the files that the last batch came through. */
  long bytes() {
    return files.made().stream().mapToLong(file -> file.toFile().length()).sum();
  }

  @Override
  public Optional<String> storedType(String column) {
    return bay.columns().stored(column).map(Column::type);
  }

  @Override
  public Optional<String> storedPosition() {
    return Optional.ofNullable(bay.state().feed().position());
  }

  @Override
  public List<String> decidedPositions() {
    return bay.answers()
        .decided()
        .flatMap(delivery -> BatchDigest.of(delivery).stream())
        .map(BatchDigest::until)
        .toList();
  }

  @Override
  public Optional<String> memory() {
    RelationName table = memoryOf(bay.table());
    return bay.context().stage().find(table).map(found -> table.sql());
  }
}
