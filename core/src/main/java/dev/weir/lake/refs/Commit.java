package dev.weir.lake.refs;

import java.time.Instant;

/**
 * A lake commit that has not expired. Ids rise across all lines, and none is used twice.
 *
 * @param parent 0 for main's first; for a branch's first, the commit that it was made from
 * @param line the id of its {@link Line}
 * @param run empty if no run made it, as when a tag was set
 */
public record Commit(long id, long parent, long line, String run, Instant time) {}
