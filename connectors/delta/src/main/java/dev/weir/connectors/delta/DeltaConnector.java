package dev.weir.connectors.delta;

import dev.weir.load.tables.TableFeed;
import dev.weir.load.tables.TablePlace;
import dev.weir.project.loads.Connector;
import dev.weir.project.loads.Origin;
import dev.weir.project.yaml.Yaml;
import java.util.List;

/** Reads {@code from: {delta: ...}}. */
public final class DeltaConnector implements Connector {
  @Override
  public String word() {
    return "delta";
  }

  @Override
  public Origin read(Yaml from) {
    TablePlace place = TablePlace.of(from, word(), List.of("version"));
    Long version = from.find("version").map(Yaml::wholeNumber).orElse(null);
    if (version != null && version < 0) {
      throw from.get("version").invalid("0 or more").toException();
    }
    return new TableFeed(place, depot -> new DeltaTable(place.name(), version, depot));
  }
}
