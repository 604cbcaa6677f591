package dev.weir.connectors.s3;

import dev.weir.load.LoopbackServer;
import dev.weir.load.Served;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A SeaweedFS server that speaks S3 on loopback, with a key that may do all. */
public final class SeaweedServer implements AutoCloseable {
  public static final String KEY_ID = "weir";
  public static final String KEY = "a-key-for-tests";

  /** That of the id {@code reader}, who may only list and read. */
  public static final String READER_KEY = "a-key-that-reads";

  /** The one that the test classes of a JVM share. */
  public static final Served<SeaweedServer> SHARED = new Served<>(SeaweedServer::new);

  private final LoopbackServer server;
  private final S3Client client;
  private final String endpoint;

  public SeaweedServer(Path folder) throws IOException, InterruptedException {
    Path identities =
        Files.writeString(
            folder.resolve("identities.json"),
            """
            {"identities": [{"name": "weir", "actions": ["Admin", "Read", "Write", "List"],
              "credentials": [{"accessKey": "%s", "secretKey": "%s"}]},
              {"name": "reader", "actions": ["Read", "List"],
              "credentials": [{"accessKey": "reader", "secretKey": "%s"}]}]}"""
                .formatted(KEY_ID, KEY, READER_KEY));
    Iterator<Integer> ports = LoopbackServer.freePorts(8).iterator();
    int port = ports.next();
    List<String> command =
        new ArrayList<>(
            List.of(
                LoopbackServer.program("seaweedfs/bin/weed"),
                "server",
                "-dir=" + folder,
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-master.telemetry=false",
                "-master.peers=none",
                "-master.volumeSizeLimitMB=256",
                "-volume.max=100",
                "-volume.minFreeSpace=0",
                "-filer.localSocket=" + folder.resolve("filer.sock"),
                "-s3",
                "-s3.ip.bind=127.0.0.1",
                "-s3.localSocket=" + folder.resolve("s3.sock"),
                "-s3.config=" + identities,
                "-s3.port.iceberg=0",
                "-s3.port=" + port,
                "-s3.port.grpc=" + ports.next()));
    for (String part : List.of("master", "volume", "filer")) {
      command.add("-" + part + ".port=" + ports.next());
      command.add("-" + part + ".port.grpc=" + ports.next());
    }
    endpoint = "http://127.0.0.1:" + port;
    client =
        S3Client.builder()
            .endpointOverride(URI.create(endpoint))
            .forcePathStyle(true)
            .region(Region.US_EAST_1)
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .serviceConfiguration(it -> it.chunkedEncodingEnabled(false))
            .credentialsProvider(
                StaticCredentialsProvider.create(AwsBasicCredentials.create(KEY_ID, KEY)))
            .build();
    server = new LoopbackServer(command, folder, port);
    client.createBucket(it -> it.bucket("landing"));
  }

  public String endpoint() {
    return endpoint;
  }

  public int port() {
    return URI.create(endpoint).getPort();
  }

  /** What goes under {@code storage} in weir.yml. */
  public String storage() {
    return storage(port(), KEY);
  }

  /** The same through another port on loopback, or with another key. */
  public static String storage(int port, String key) {
    return "{endpoint: 'http://127.0.0.1:%d', region: us-east-1, access_key_id: %s, secret_access_key: '%s'}"
        .formatted(port, KEY_ID, key);
  }

  /** The content of each object of the bucket {@code landing} whose key has a prefix. */
  public Map<String, byte[]> objects(String prefix) {
    Map<String, byte[]> objects = new TreeMap<>();
    client.listObjectsV2Paginator(it -> it.bucket("landing").prefix(prefix)).contents().stream()
        .map(S3Object::key)
        .filter(key -> !key.endsWith("/"))
        .forEach(
            key ->
                objects.put(
                    key,
                    client.getObjectAsBytes(it -> it.bucket("landing").key(key)).asByteArray()));
    return objects;
  }

  /** Writes an object into the bucket {@code landing}. */
  public void put(String key, byte[] content) {
    client.putObject(it -> it.bucket("landing").key(key), RequestBody.fromBytes(content));
  }

  @Override
  public void close() {
    client.close();
    server.close();
  }
}
