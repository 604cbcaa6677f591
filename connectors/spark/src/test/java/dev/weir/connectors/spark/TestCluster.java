package dev.weir.connectors.spark;

import dev.weir.base.Cancellation;
import dev.weir.base.EngineChoice;
import dev.weir.base.EngineKind;
import dev.weir.base.Folders;
import dev.weir.base.SparkSettings;
import dev.weir.engine.ClusterOptions;
import dev.weir.engine.Engine;
import dev.weir.engine.EngineOptions;
import dev.weir.engine.Engines;
import dev.weir.engine.Session;
import dev.weir.engine.Workbench;
import dev.weir.engine.duckdb.DuckDbStartup;
import dev.weir.lake.LakeSettings;
import dev.weir.lake.Relations;
import dev.weir.load.LoopbackServer;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A standalone Spark cluster on loopback: a master, a worker and a Connect server. One serves all
 * the tests of a JVM. With the system property {@code weir.spark.remote}, they use that server.
 */
public final class TestCluster {
  /** An engine whose sessions are Spark's. */
  public static final Workbench.EngineFactory SPARK = TestCluster::open;

  /** {@link Engines}, whose own sessions are DuckDB's. */
  public static final Workbench.EngineFactory BOTH =
      (options, relations, cancellation) ->
          engines(
              new SparkSettings(remote(), Map.of(), Duration.ofMinutes(1)),
              options,
              relations,
              cancellation);

  static final String TOKEN = "a-token-for-tests";

  private static final String LOOPBACK = "127.0.0.1";

  /** What Spark's own launcher opens. */
  private static final String OPENED =
      "java.lang java.lang.invoke java.lang.reflect java.io java.net java.nio java.util"
          + " java.util.concurrent java.util.concurrent.atomic jdk.internal.ref sun.nio.ch"
          + " sun.nio.cs sun.security.action sun.util.calendar";

  private static final String LOG =
      """
      rootLogger.level = warn
      rootLogger.appenderRef.console.ref = console
      appender.console.type = Console
      appender.console.name = console
      """;

  private static @Nullable TestCluster shared;

  private final Path folder = Files.createTempDirectory("weir-spark");
  private final Deque<LoopbackServer> servers = new ConcurrentLinkedDeque<>();
  private final String remote;

  private TestCluster() throws IOException, InterruptedException {
    Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
    Files.writeString(folder.resolve("log4j2.properties"), LOG);
    List<Integer> ports = LoopbackServer.freePorts(3);
    String master = "spark://" + LOOPBACK + ":" + ports.get(0);
    start(ports.get(0), "-Dspark.master.rest.enabled=false org.apache.spark.deploy.master.Master");
    start(
        ports.get(1),
        "org.apache.spark.deploy.worker.Worker",
        "--cores",
        "2",
        "--memory",
        "2g",
        "--work-dir",
        folder.resolve("work").toString(),
        master);
    int port = ports.get(2);
    launch(
        port,
        Stream.concat(
                driverSettings(master, port).entrySet().stream()
                    .map(setting -> "-D" + setting.getKey() + "=" + setting.getValue()),
                Stream.of("-Xmx2g", "org.apache.spark.sql.connect.service.SparkConnectServer"))
            .toList());
    // The client sends a token to any other host only over TLS.
    remote = "sc://localhost:" + port + "/;token=" + TOKEN;
  }

  /** The URL of the Connect server, which starts if need be. */
  public static synchronized String remote() {
    String given = System.getProperty("weir.spark.remote");
    if (given != null) {
      return given;
    }
    try {
      shared = shared == null ? new TestCluster() : shared;
    } catch (IOException | InterruptedException failure) {
      throw new IllegalStateException(failure);
    }
    return shared.remote;
  }

  /** The line of weir.yml that names the cluster. */
  public static String yaml() {
    return "spark: {remote: \"" + remote() + "\"}\n";
  }

  /** Ends the executors at once, as a failing machine would. The worker starts new ones. */
  static void killExecutors() {
    Objects.requireNonNull(shared, "This test needs a cluster of its own").servers.stream()
        .flatMap(LoopbackServer::descendants)
        .toList()
        .forEach(ProcessHandle::destroyForcibly);
  }

  /** Both engines, over the lake in the options' project. */
  public static Engines engines(
      SparkSettings spark, EngineOptions options, Relations relations, Cancellation cancellation) {
    ClusterOptions cluster =
        new ClusterOptions(spark, LakeSettings.inProject(options.projectDirectory()));
    EngineOptions both =
        new EngineOptions(
            options.database(),
            options.schema(),
            options.settings(),
            options.attachments(),
            options.projectDirectory(),
            options.spillDirectory(),
            options.shortcuts(),
            options.piiKey(),
            () -> cluster);
    return DuckDbStartup.begin(both, cancellation).bind(relations);
  }

  private static Engine open(
      EngineOptions options, Relations relations, Cancellation cancellation) {
    Engines engines = (Engines) BOTH.open(options, relations, cancellation);
    return new Engine() {
      @Override
      public Session session() {
        return engines.session(EngineChoice.of(EngineKind.SPARK));
      }

      @Override
      public void close() {
        engines.close();
      }
    };
  }

  /** Tiny tables need few tasks, and take less time to interpret than to generate code for. */
  private Map<String, String> driverSettings(String master, int port) {
    Map<String, String> settings = new TreeMap<>();
    settings.put("spark.master", master);
    settings.put("spark.app.name", "weir-tests");
    settings.put("spark.connect.authenticate.token", TOKEN);
    settings.put("spark.ui.enabled", "false");
    settings.put("spark.driver.host", LOOPBACK);
    settings.put("spark.driver.bindAddress", LOOPBACK);
    settings.put("spark.connect.grpc.binding.address", LOOPBACK);
    settings.put("spark.connect.grpc.binding.port", Integer.toString(port));
    settings.put("spark.executor.extraClassPath", libraries());
    settings.put("spark.executor.extraJavaOptions", String.join(" ", quickJvm()));
    settings.put("spark.locality.wait", "0");
    settings.put("spark.sql.shuffle.partitions", "2");
    settings.put("spark.sql.codegen.wholeStage", "false");
    settings.put("spark.sql.codegen.factoryMode", "NO_CODEGEN");
    return settings;
  }

  private void start(int port, String main, String... arguments)
      throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(List.of("-Xmx256m"));
    words.addAll(List.of(main.split(" ", -1)));
    words.addAll(
        List.of("--host", LOOPBACK, "--port", Integer.toString(port), "--webui-port", "0"));
    words.addAll(List.of(arguments));
    launch(port, words);
  }

  private void launch(int port, List<String> words) throws IOException, InterruptedException {
    String home = LoopbackServer.program("spark/pyspark");
    List<String> command =
        new ArrayList<>(
            List.of(
                "env",
                "SPARK_HOME=" + home,
                "SPARK_SCALA_VERSION=2.13",
                "SPARK_LOCAL_IP=" + LOOPBACK,
                "SPARK_LOCAL_HOSTNAME=" + LOOPBACK,
                "SPARK_LOCAL_DIRS=" + folder,
                "AWS_EC2_METADATA_DISABLED=true",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                home + "/jars/*" + File.pathSeparator + libraries()));
    for (String name : OPENED.split(" ", -1)) {
      command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED");
    }
    command.addAll(quickJvm());
    command.addAll(words);
    servers.push(
        new LoopbackServer(command, Files.createDirectory(folder.resolve("port-" + port)), port));
  }

  private List<String> quickJvm() {
    return List.of(
        "-XX:TieredStopAtLevel=1",
        "-XX:ReservedCodeCacheSize=256m",
        "-XX:+UseSerialGC",
        "-Xmn128m",
        "-XX:+UnlockDiagnosticVMOptions",
        "-XX:-BytecodeVerificationRemote",
        "-Djava.io.tmpdir=" + folder,
        "-Dlog4j2.configurationFile=" + folder.resolve("log4j2.properties"));
  }

  private static String libraries() {
    return LoopbackServer.program("spark/iceberg") + "/*";
  }

  private void stop() {
    List<ProcessHandle> executors = servers.stream().flatMap(LoopbackServer::descendants).toList();
    servers.forEach(LoopbackServer::close);
    executors.forEach(ProcessHandle::destroyForcibly);
    try {
      Folders.delete(folder);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
