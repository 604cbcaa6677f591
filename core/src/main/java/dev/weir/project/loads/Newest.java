package dev.weir.project.loads;

import dev.weir.base.Location;
import dev.weir.project.yaml.Yaml;
import java.util.Optional;

/** Which delivery alone a replacing load takes. */
public record Newest(Unit unit, Order order, Location location) {
  /** What one delivery is. */
  public enum Unit {
    FILE,
    FOLDER
  }

  /** What makes a delivery the newest. */
  public enum Order {
    NAME,
    TIME,
    /** The name, which the time must not contradict. */
    BOTH
  }

  static Optional<Newest> of(Yaml from) {
    Optional<Order> order = from.find("newest_by").map(value -> value.choice(Order.class));
    if (order.isPresent()) {
      from.require("newest");
    }
    return from.find("newest")
        .filter(value -> !value.text().equalsIgnoreCase("false"))
        .map(
            value ->
                new Newest(
                    value.text().equalsIgnoreCase("true") ? Unit.FILE : value.choice(Unit.class),
                    order.orElse(Order.BOTH),
                    value.location()));
  }
}
