package dev.weir.connectors.spark;

import dev.weir.connectors.spark.connect.Cluster;
import dev.weir.connectors.spark.storage.Registrations;
import dev.weir.engine.ClusterEngine;
import dev.weir.engine.Session;
import dev.weir.project.loads.Setting;
import java.util.Map;

/** A Spark cluster that is bound to one set of lake relations. */
final class SparkEngine implements ClusterEngine {
  private final Setting setting;
  private final Cluster cluster;
  private final Registrations registrations;

  SparkEngine(Setting setting) {
    this.setting = setting;
    this.cluster =
        new Cluster(
            setting.spark(),
            () -> setting.scratch().warehouse().ioProperties(),
            setting.cancellation());
    this.registrations = new Registrations(setting.scratch());
  }

  @Override
  public Session session(Map<String, String> settings) {
    return new ConnectSession(setting, cluster, registrations, cluster.settings(settings));
  }

  @Override
  public void close() {
    cluster.close();
  }
}
