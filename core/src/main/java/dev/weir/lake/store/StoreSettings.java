package dev.weir.lake.store;

import java.nio.file.Path;

/**
 * How a warehouse in an object store is reached.
 *
 * @param url the bucket or container, such as {@code s3://acme}
 * @param retries how often a request is sent again after a fault that may pass
 * @param cache the folder of this warehouse's cache, which commands share
 * @param spill where a command makes its folder of files on their way to or from the store
 */
public record StoreSettings(
    String url, Connector connector, int retries, Path cache, long cacheBytes, Path spill) {
  public StoreSettings withRetries(int other) {
    return new StoreSettings(url, connector, other, cache, cacheBytes, spill);
  }

  /** Signs in. Nothing is fetched or loaded until this is called. */
  @FunctionalInterface
  public interface Connector {
    Bucket connect();
  }
}
