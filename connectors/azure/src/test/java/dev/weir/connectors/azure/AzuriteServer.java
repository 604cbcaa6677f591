package dev.weir.connectors.azure;

import com.azure.core.util.BinaryData;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.blob.BlobServiceVersion;
import com.azure.storage.blob.models.BlobItem;
import com.azure.storage.blob.models.ListBlobsOptions;
import com.azure.storage.common.StorageSharedKeyCredential;
import dev.weir.load.LoopbackServer;
import dev.weir.load.Served;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Azurite's blob service on loopback, with the container {@code landing}. */
public final class AzuriteServer implements AutoCloseable {
  public static final String ACCOUNT = "weir";
  public static final String KEY = "YS1rZXktZm9yLXRlc3Rz";
  public static final String ROOT = "abfss://landing@weir.dfs.invalid/";

  /** The one that the test classes of a JVM share. */
  public static final Served<AzuriteServer> SHARED = new Served<>(AzuriteServer::new);

  private final LoopbackServer server;
  private final BlobContainerClient container;
  private final int port;

  public AzuriteServer(Path folder) throws IOException, InterruptedException {
    port = LoopbackServer.freePort();
    server =
        new LoopbackServer(
            List.of(
                "env",
                "AZURITE_ACCOUNTS=" + ACCOUNT + ":" + KEY,
                LoopbackServer.program("azurite/node_modules/.bin/azurite-blob"),
                "--blobHost=127.0.0.1",
                "--blobPort=" + port,
                "--inMemoryPersistence",
                "--disableTelemetry",
                "--silent"),
            folder,
            port);
    container =
        new BlobServiceClientBuilder()
            .serviceVersion(BlobServiceVersion.V2021_12_02)
            .endpoint(endpoint(port))
            .credential(new StorageSharedKeyCredential(ACCOUNT, KEY))
            .buildClient()
            .createBlobContainer("landing");
  }

  public static String endpoint(int port) {
    return "http://127.0.0.1:" + port + "/" + ACCOUNT;
  }

  public int port() {
    return port;
  }

  public BlobContainerClient container() {
    return container;
  }

  /** The content of each blob whose name has a prefix. */
  public Map<String, byte[]> objects(String prefix) {
    Map<String, byte[]> objects = new TreeMap<>();
    container.listBlobs(new ListBlobsOptions().setPrefix(prefix), null).stream()
        .map(BlobItem::getName)
        .forEach(key -> objects.put(key, container.getBlobClient(key).downloadContent().toBytes()));
    return objects;
  }

  public void put(String key, byte[] content) {
    container.getBlobClient(key).upload(BinaryData.fromBytes(content), true);
  }

  @Override
  public void close() {
    server.close();
  }
}
