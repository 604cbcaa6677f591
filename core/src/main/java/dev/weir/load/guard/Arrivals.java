package dev.weir.load.guard;

import dev.weir.base.Finding;
import dev.weir.engine.Column;
import java.util.List;

/**
 * What a run has read, as the guards need it.
 *
 * @param deliveries by their numbers
 * @param counted a query of the typed rows that count, with their delivery and row numbers
 * @param readable those of them whose values can be trusted. It costs a check of every value.
 * @param raw a query of the rows as they came
 */
public record Arrivals(
    List<Finding.Delivery> deliveries,
    List<Column> columns,
    String counted,
    String readable,
    String raw) {}
