package dev.weir.server.runs;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some runs, newest first.
 *
 * @param next what to give as {@code before} for the following page; null on the last
 */
public record RunPage(List<RunSummary> runs, @Nullable String next) {}
