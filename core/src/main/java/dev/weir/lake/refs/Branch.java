package dev.weir.lake.refs;

import java.time.Instant;

/**
 * A line of commits that only Weir's readers see.
 *
 * @param base the commit of its own line that holds the state which it took from main
 * @param head its newest commit
 */
public record Branch(Line line, long base, long head, String createdBy, Instant createdAt) {
  public String name() {
    return line.name();
  }
}
