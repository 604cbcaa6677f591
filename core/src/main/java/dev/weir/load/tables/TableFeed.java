package dev.weir.load.tables;

import dev.weir.load.files.Scratch;
import dev.weir.load.source.Access;
import dev.weir.load.source.Feed;
import dev.weir.load.source.FeedContext;
import dev.weir.load.source.FeedReader;
import dev.weir.load.tables.SourceTable.Version;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A Delta or Iceberg table, as a load's source. */
public record TableFeed(TablePlace place, Function<Depot, SourceTable> opener) implements Feed {
  @Override
  public List<String> definition() {
    return List.of(place.name().key(), place.name().text());
  }

  @Override
  public FeedReader open(FeedContext context) {
    return new TableReader(opener, new Depot(place, context.access(), context::newFile), context);
  }

  @Override
  public List<String> pending(@Nullable String position, Access access) {
    try (Scratch scratch = new Scratch(Path.of(System.getProperty("java.io.tmpdir")));
        Depot depot = new Depot(place, access, scratch::newFile)) {
      Version chosen = opener.apply(depot).chosen();
      return Loaded.read(position).filter(loaded -> loaded.is(chosen)).isPresent()
          ? List.of()
          : List.of(chosen.label());
    }
  }
}
