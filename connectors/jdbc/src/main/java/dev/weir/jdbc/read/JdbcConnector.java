package dev.weir.jdbc.read;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.jdbc.Endpoint;
import dev.weir.jdbc.TableName;
import dev.weir.jdbc.read.JdbcFeed.Deletes;
import dev.weir.project.loads.Connector;
import dev.weir.project.loads.Origin;
import dev.weir.project.loads.Setting;
import dev.weir.project.yaml.Yaml;
import java.util.List;
import java.util.stream.Stream;

/** Reads the {@code from} of a load from a database. */
public final class JdbcConnector implements Connector {
  private static final List<String> KEYS =
      List.of("table", "query", "cursor", "identity", "lookback", "deletes");

  @Override
  public String word() {
    return "jdbc";
  }

  @Override
  public Origin read(Yaml from) {
    from.allowOnly(Stream.concat(Endpoint.KEYS.stream(), KEYS.stream()).toList());
    if (from.find("table").isPresent() == from.find("query").isPresent()) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG, "A load from a database needs a 'table' or a 'query'.")
          .at(from.location())
          .withHint("Give one of the two, as in table: public.orders.")
          .toException();
    }
    for (String key : List.of("identity", "lookback")) {
      if (from.find(key).isPresent() && from.find("cursor").isEmpty()) {
        throw Problem.of(ErrorCode.INVALID_CONFIG, "'%s' has a meaning only with a 'cursor'.", key)
            .at(from.get(key).location())
            .withHint("Name the column that rises as rows come, or remove '" + key + "'.")
            .toException();
      }
    }
    return new JdbcFeed(
        Endpoint.of(from),
        from.find("table").map(TableName::of).orElse(null),
        from.find("query").map(Setting::of).orElse(null),
        from.find("cursor").map(Setting::of).orElse(null),
        from.get("identity").oneOrMore().stream().map(Setting::of).toList(),
        from.find("lookback").map(Lookback::of).orElse(null),
        from.find("deletes").map(value -> value.choice(Deletes.class)).orElse(Deletes.IGNORE));
  }
}
