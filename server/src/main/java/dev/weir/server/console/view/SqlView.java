package dev.weir.server.console.view;

import dev.weir.base.Problem;
import dev.weir.server.catalog.TableEntry;
import dev.weir.server.sql.SqlRequest;
import dev.weir.server.sql.SqlResult;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query, and its result or its problem once it has been run.
 *
 * @param tables those that the lake has
 */
public record SqlView(
    SqlRequest request,
    @Nullable SqlResult result,
    @Nullable Problem problem,
    List<TableEntry> tables) {}
