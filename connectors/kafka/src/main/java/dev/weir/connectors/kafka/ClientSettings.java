package dev.weir.connectors.kafka;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.load.source.Access;
import dev.weir.project.loads.Secret;
import dev.weir.project.yaml.Yaml;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.jspecify.annotations.Nullable;

/** How to reach a cluster. */
record ClientSettings(
    List<InetSocketAddress> servers,
    Location location,
    @Nullable Login login,
    Map<String, Secret> properties) {
  private static final Pattern SERVER =
      Pattern.compile("(?:\\w+://)?\\[?([-\\w.:%]+?)]?:(\\d{1,5})");

  /** Loading exactly once depends on these, or they would have no effect. */
  private static final List<String> FIXED =
      List.of(
          "bootstrap.servers",
          "isolation.level",
          "auto.offset.reset",
          "enable.auto.commit",
          "allow.auto.create.topics",
          "group.id",
          "key.deserializer",
          "value.deserializer");

  /** Azure drops a connection that has idled for four minutes, and tells neither end. */
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "client.id", "weir",
          "connections.max.idle.ms", "180000",
          "enable.metrics.push", "false",
          "metric.reporters", "",
          "fetch.max.wait.ms", "50",
          "max.partition.fetch.bytes", "4194304",
          "max.poll.records", "10000",
          "receive.buffer.bytes", "-1");

  static ClientSettings of(Yaml from) {
    Yaml given = from.require("kafka");
    List<InetSocketAddress> servers = new ArrayList<>();
    for (String server : String.join(",", given.texts()).split(",", -1)) {
      Matcher parts = SERVER.matcher(server.strip());
      if (!parts.matches() || Integer.parseInt(parts.group(2)) > Character.MAX_VALUE) {
        throw Problem.of(ErrorCode.INVALID_CONFIG, "'kafka' must list brokers as HOST:PORT.")
            .at(given.location())
            .withHint("Write such as {kafka: 'broker:9092', topic: orders}.")
            .toException();
      }
      servers.add(
          InetSocketAddress.createUnresolved(parts.group(1), Integer.parseInt(parts.group(2))));
    }
    Map<String, Secret> properties = new TreeMap<>();
    for (Yaml property : from.get("properties").entries().values()) {
      if (FIXED.contains(property.key())) {
        throw Problem.of(ErrorCode.INVALID_CONFIG, "'%s' cannot be set.", property.key())
            .at(property.location())
            .withHint(
                "Leave it out. Weir reads committed messages, from offsets that it publishes with"
                    + " the rows, and joins no consumer group.")
            .toException();
      }
      properties.put(property.key(), Secret.of(property));
    }
    return new ClientSettings(servers, given.location(), Login.of(from), properties);
  }

  String serverList() {
    return servers.stream()
        .map(
            server ->
                (server.getHostString().contains(":") ? "[%s]:%d" : "%s:%d")
                    .formatted(server.getHostString(), server.getPort()))
        .collect(Collectors.joining(","));
  }

  /** The properties for Kafka's clients. From here on, the secrets among them are masked. */
  Map<String, Object> resolve(Access access) {
    Map<String, Object> all = new TreeMap<>(DEFAULTS);
    Map<String, ConfigDef.ConfigKey> known = ConsumerConfig.configDef().configKeys();
    properties.forEach(
        (name, secret) -> {
          ConfigDef.ConfigKey key = known.get(name);
          if (key == null) {
            throw Problem.of(ErrorCode.UNKNOWN_KEY, "Kafka's client has no property '%s'.", name)
                .at(secret.location())
                .withHint("Use the names of the Java consumer.")
                .suggesting(name, known.keySet())
                .toException();
          }
          boolean open = secret.kind() == Secret.Kind.TEXT && key.type() != ConfigDef.Type.PASSWORD;
          String value = open ? secret.words().get(0) : access.reveal(secret);
          all.put(
              name,
              name.endsWith(".location")
                  ? access.projectDirectory().resolve(value).toString()
                  : value);
        });
    if (login != null) {
      all.putIfAbsent("security.protocol", "SASL_SSL");
      all.putIfAbsent("sasl.mechanism", "PLAIN");
      String module =
          "PLAIN".equals(all.get("sasl.mechanism"))
              ? "plain.PlainLoginModule"
              : "scram.ScramLoginModule";
      all.putIfAbsent(
          "sasl.jaas.config",
          "org.apache.kafka.common.security.%s required username=%s password=%s;"
              .formatted(module, quoted(login.user()), quoted(access.reveal(login.password()))));
    }
    all.put("bootstrap.servers", serverList());
    all.put("isolation.level", "read_committed");
    all.put("auto.offset.reset", "none");
    all.put("enable.auto.commit", "false");
    all.put("allow.auto.create.topics", "false");
    return all;
  }

  private static String quoted(String text) {
    String escaped = text.replace("\\", "\\\\").replace("\"", "\\\"");
    return '"' + escaped.replace("\n", "\\n").replace("\r", "\\r") + '"';
  }
}
