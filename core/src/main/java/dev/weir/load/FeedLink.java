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
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A run's connection to a feed, which is made anew after a transient fault. */
final class FeedLink implements FeedContext, AutoCloseable {
  private final Feed feed;
  private final Bay bay;
  private final Access access;
  private final List<Path> files = new ArrayList<>();
  private Scratch scratch;
  private @Nullable FeedReader reader;

  FeedLink(Feed feed, Bay bay) {
    this.feed = feed;
    this.bay = bay;
    this.access = bay.context().access(bay.load());
    this.scratch = new Scratch(bay.context().scratchDirectory());
  }

  static RelationName memoryOf(RelationName load) {
    return load.withSuffix("__seen");
  }

  /** No row of a batch is taken until all of it has come, so a retry doubles nothing. */
  Optional<Batch> next(@Nullable String from, @Nullable String until) {
    return access.retrying(
        () -> {
          scratch.close();
          files.clear();
          scratch = new Scratch(bay.context().scratchDirectory());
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
    scratch.close();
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
    Path file = scratch.newFile();
    files.add(file);
    return file;
  }

  /** The size of the files that the last batch came through. */
  long bytes() {
    return files.stream().mapToLong(file -> file.toFile().length()).sum();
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
    return bay.context().decisions().stream()
        .filter(decision -> decision.node().equalsIgnoreCase(load().name()))
        .flatMap(decision -> BatchDigest.of(decision.delivery()).stream())
        .map(BatchDigest::until)
        .toList();
  }

  @Override
  public Optional<String> memory() {
    RelationName table = memoryOf(bay.table());
    return bay.context().stage().find(table).map(found -> table.sql());
  }
}
