package dev.weir.benchmark;

import java.util.List;

/**
 * What Weir and its peers took for the same work, all with the right answer.
 *
 * @param work in words, such as {@code csv}
 */
public record Result(String work, long rows, Measurement weir, List<Peer> peers) {
  /** Another program that did the work. */
  public record Peer(String name, Measurement measurement) {}

  public Result {
    peers = List.copyOf(peers);
  }
}
