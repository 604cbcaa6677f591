package dev.weir.jobs;

import dev.weir.run.Workspace;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * Work that a scheduler repeats, beginning when it starts. Of the servers that share a lake and a
 * target, one at a time does the chores. A chore never overlaps itself, and what it throws is
 * logged.
 *
 * @param work is given the last good project, and a cancellation that the server's end requests
 */
public record Chore(String name, Duration every, Consumer<Workspace> work) {}
