package dev.weir.connectors.azure;

import dev.weir.lake.store.Bucket;
import dev.weir.load.files.ObjectStore;
import dev.weir.load.source.Access;
import dev.weir.project.loads.Remote;
import java.util.Map;
import java.util.TreeMap;

/** Connects to the container of a warehouse or of a load. */
public final class AzureBuckets implements ObjectStore.Provider {
  private static final int PAGE_SIZE = 5000;

  private final int pageSize;

  public AzureBuckets() {
    this(PAGE_SIZE);
  }

  AzureBuckets(int pageSize) {
    this.pageSize = pageSize;
  }

  @Override
  public Remote.Service service() {
    return Remote.Service.AZURE;
  }

  @Override
  public Bucket open(Remote remote, Access access) {
    return new AzureBucket(
        AzureClients.container(remote, access), pageSize, access::mask, properties(remote, access));
  }

  /** Iceberg's ADLSFileIO takes the endpoint under the name of a connection string. */
  private static Map<String, String> properties(Remote remote, Access access) {
    Account account = Account.of(remote);
    SharedSecrets shared = new SharedSecrets(remote, access);
    Map<String, String> properties = new TreeMap<>();
    properties.put("io-impl", "org.apache.iceberg.azure.adlsv2.ADLSFileIO");
    remote
        .setting("endpoint")
        .or(() -> shared.part("BlobEndpoint"))
        .ifPresent(url -> properties.put("adls.connection-string." + account.host(), url));
    shared.signature().ifPresent(text -> properties.put("adls.sas-token." + account.host(), text));
    shared
        .key()
        .ifPresent(
            key -> {
              String name = shared.part("AccountName").orElse(account.name());
              properties.put("adls.auth.shared-key.account.name", name);
              properties.put("adls.auth.shared-key.account.key", key);
            });
    return properties;
  }
}
