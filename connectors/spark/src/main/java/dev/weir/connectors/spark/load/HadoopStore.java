package dev.weir.connectors.spark.load;

import dev.weir.engine.BeyondEngine;
import dev.weir.load.read.Cluster;
import dev.weir.load.source.Access;
import dev.weir.project.loads.Remote;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.TreeMap;

/**
 * Opens objects on an executor through Hadoop's S3A, as Spark's own readers do. It is no record,
 * since that would print the keys.
 */
final class HadoopStore implements Cluster.Store, Serializable {
  private static final long serialVersionUID = 1L;

  private final TreeMap<String, String> settings;

  HadoopStore(Map<String, String> settings) {
    this.settings = new TreeMap<>(settings);
  }

  /** What the load says about its bucket. For all else, the cluster's own settings count. */
  static Map<String, String> settings(Remote store, Access access) {
    Map<String, String> given = new TreeMap<>();
    store
        .setting("endpoint")
        .ifPresent(
            url ->
                given.putAll(
                    Map.of(
                        "endpoint",
                        url,
                        "path.style.access",
                        "true",
                        "endpoint.region",
                        "us-east-1")));
    store.setting("region").ifPresent(region -> given.put("endpoint.region", region));
    Map.of(
            "access_key_id",
            "access.key",
            "secret_access_key",
            "secret.key",
            "session_token",
            "session.token")
        .forEach(
            (key, name) ->
                store.secret(key).ifPresent(secret -> given.put(name, access.reveal(secret))));
    if (store.setting("sign_in").isPresent() || given.containsKey("access.key")) {
      String kind =
          given.containsKey("session.token")
              ? "Temporary"
              : given.containsKey("access.key") ? "Simple" : "Anonymous";
      given.put(
          "aws.credentials.provider",
          "org.apache.hadoop.fs.s3a." + kind + "AWSCredentialsProvider");
    }
    Map<String, String> settings = new TreeMap<>();
    given.forEach(
        (key, value) -> settings.put("fs.s3a.bucket." + store.authority() + "." + key, value));
    if (!settings.isEmpty()) {
      // A connection that is cached would serve other sessions with this load's keys.
      settings.put("fs.s3a.impl.disable.cache", "true");
    }
    return settings;
  }

  /** A path or a URL as Spark writes it. */
  static URI uri(String place) {
    try {
      if (place.startsWith("/")) {
        return new URI("file", null, place, null, null);
      }
      String[] parts = place.split("/", 4);
      return new URI("s3a", parts[2], "/" + parts[3], null, null);
    } catch (URISyntaxException impossible) {
      throw new IllegalArgumentException(impossible);
    }
  }

  @Override
  public InputStream open(String url) {
    try {
      return HadoopObject.open(uri(url), settings);
    } catch (IOException | RuntimeException | LinkageError | ReflectiveOperationException failure) {
      boolean lacksDriver =
          failure instanceof LinkageError || failure.getCause() instanceof ClassNotFoundException;
      throw new BeyondEngine(
          lacksDriver
              ? "the cluster lacks hadoop-aws or its SDK (" + failure.getMessage() + ")"
              : "the cluster cannot open %s (%s)".formatted(url, failure.getMessage()));
    }
  }
}
