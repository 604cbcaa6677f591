package dev.weir.connectors.spark;

import dev.weir.engine.ClusterEngine;

/** Opens Spark engines. */
public final class SparkProvider implements ClusterEngine.Provider {
  @Override
  public ClusterEngine open(ClusterEngine.Setting setting) {
    return new SparkEngine(setting);
  }
}
