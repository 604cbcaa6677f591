package dev.weir.server.sql;

import dev.weir.engine.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a query.
 *
 * @param rows each value as text, so that no digit is lost
 * @param truncated whether the query has more rows
 */
public record SqlResult(
    List<Column> columns,
    List<List<@Nullable String>> rows,
    boolean truncated,
    long milliseconds) {}
