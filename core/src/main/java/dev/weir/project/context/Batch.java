package dev.weir.project.context;

import java.time.Instant;

/**
 * One batch of a microbatch model: the rows from its start, and before its end.
 *
 * @param id dbt's {@code model.batch.id}, such as {@code 20260131}
 * @param index its place among the batches of this run, from 0
 */
public record Batch(String id, Instant start, Instant end, int index) {}
