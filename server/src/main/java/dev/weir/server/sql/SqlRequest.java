package dev.weir.server.sql;

import org.jspecify.annotations.Nullable;

/**
 * A query, and the state of the lake that it reads. With neither a run nor a state, that is what is
 * published.
 *
 * @param run reads what this run staged
 * @param at reads the lake as it was at this run, tag or time, or as this branch has it
 * @param limit the most rows to give; null for as many as the server allows
 */
public record SqlRequest(
    String sql, @Nullable String run, @Nullable String at, @Nullable Integer limit) {}
