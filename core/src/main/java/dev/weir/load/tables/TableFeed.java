package dev.weir.load.tables;

import dev.weir.load.source.Access;
import dev.weir.load.source.Feed;
import dev.weir.load.source.FeedContext;
import dev.weir.load.source.FeedReader;
import dev.weir.load.tables.SourceTable.Version;
import dev.weir.project.loads.Setting;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A Delta or Iceberg table, as a load's source.
 *
 * @param place the setting that names the table
 */
public record TableFeed(Setting place, List<String> definition, Function<Depot, SourceTable> opener)
    implements Feed {
  @Override
  public FeedReader open(FeedContext context) {
    return new TableReader(opener, new Depot(place, context.access(), context::newFile), context);
  }

  @Override
  public List<String> pending(@Nullable String position, Access access) {
    try (Depot depot = new Depot(place, access, null)) {
      Version chosen = opener.apply(depot).chosen();
      return Loaded.read(position).filter(loaded -> loaded.is(chosen)).isPresent()
          ? List.of()
          : List.of(chosen.label());
    }
  }
}
