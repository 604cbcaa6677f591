package dev.weir.server.console.view;

import dev.weir.server.catalog.Search;
import dev.weir.server.report.Overview;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of a search of the catalog. An empty filter matches everything.
 *
 * @param overview null on disk, where no table has a state
 * @param from how many hits come before these
 */
public record CatalogView(
    List<Search.Hit> hits,
    int from,
    int found,
    Filter filter,
    List<String> kinds,
    List<String> owners,
    @Nullable Overview overview) {
  public static final int PAGE = 100;

  /** What was asked for. */
  public record Filter(String query, String kind, String owner, String state) {
    public static final Filter NONE = new Filter("", "", "", "");

    public String address(int from) {
      return Url.of("catalog")
          .with("q", query)
          .with("kind", kind)
          .with("owner", owner)
          .with("state", state)
          .with("from", Integer.toString(from))
          .text();
    }
  }
}
