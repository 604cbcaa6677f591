package dev.weir.base;

import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * The way to a Spark cluster.
 *
 * @param remote a Spark Connect URL, whose parameters may hold a token
 * @param settings for each session, which win over Weir's defaults
 * @param patience how long a broken connection is tried again
 */
public record SparkSettings(String remote, Map<String, String> settings, Duration patience) {
  public SparkSettings {
    settings = Collections.unmodifiableSortedMap(new TreeMap<>(settings));
  }

  /** The URL without its parameters, which is all of it that may be shown. */
  public String address() {
    return remote.split("/?;", 2)[0];
  }

  @Override
  public String toString() {
    return address();
  }
}
