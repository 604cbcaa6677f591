package dev.weir.connectors.azure;

import dev.weir.base.Cancellation;
import dev.weir.lake.store.Bucket;
import dev.weir.load.source.Access;
import dev.weir.project.loads.Remote;
import dev.weir.project.settings.BucketProvider;
import dev.weir.project.settings.ProjectOptions;
import java.util.Map;
import java.util.TreeMap;

/** Connects to a warehouse's container, in the ways that a load does. */
public final class AzureBuckets implements BucketProvider {
  @Override
  public Remote.Service service() {
    return Remote.Service.AZURE;
  }

  @Override
  public Bucket open(Remote remote, ProjectOptions options) {
    Access access =
        new Access(options.projectDirectory(), options.environment(), new Cancellation(), 0);
    return new AzureBucket(
        AzureStores.container(remote, access), access::mask, properties(remote, access));
  }

  /** Iceberg's ADLSFileIO takes the endpoint under the name of a connection string. */
  private static Map<String, String> properties(Remote remote, Access access) {
    String host = remote.authority().substring(remote.authority().indexOf('@') + 1);
    Map<String, String> properties = new TreeMap<>();
    properties.put("io-impl", "org.apache.iceberg.azure.adlsv2.ADLSFileIO");
    remote
        .setting("endpoint")
        .ifPresent(url -> properties.put("adls.connection-string." + host, url));
    remote
        .secret("sas_token")
        .ifPresent(token -> properties.put("adls.sas-token." + host, access.reveal(token)));
    remote
        .secret("account_key")
        .ifPresent(
            key -> {
              properties.put(
                  "adls.auth.shared-key.account.name", host.substring(0, host.indexOf('.')));
              properties.put("adls.auth.shared-key.account.key", access.reveal(key));
            });
    return properties;
  }
}
