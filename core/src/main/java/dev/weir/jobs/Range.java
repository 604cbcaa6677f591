package dev.weir.jobs;

import dev.weir.base.Age;
import java.util.Optional;

/**
 * What a backfill is asked to fill.
 *
 * @param from a date or a time as it was typed, in the job's zone unless it has an offset
 * @param to the same; it is left out
 * @param step the length of a piece, for a job without windows
 */
public record Range(String from, String to, Optional<Age> step) {}
