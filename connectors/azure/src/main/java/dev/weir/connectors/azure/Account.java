package dev.weir.connectors.azure;

import com.azure.identity.AzureAuthorityHosts;
import dev.weir.project.loads.Remote;
import java.util.Optional;

/**
 * The storage account that a URL names.
 *
 * @param host such as {@code acme.dfs.core.windows.net}
 */
record Account(String host) {
  static Account of(Remote remote) {
    return new Account(remote.authority().substring(remote.authority().indexOf('@') + 1));
  }

  String name() {
    return host.substring(0, host.indexOf('.'));
  }

  /** It serves accounts with and without real folders. */
  String blobEndpoint() {
    return "https://" + host.replace(".dfs.", ".blob.");
  }

  /** Where a national cloud gives out tokens. Untold, the SDK asks the public cloud. */
  Optional<String> nationalAuthority() {
    if (host.endsWith(".core.chinacloudapi.cn")) {
      return Optional.of(AzureAuthorityHosts.AZURE_CHINA);
    }
    return host.endsWith(".core.usgovcloudapi.net")
        ? Optional.of(AzureAuthorityHosts.AZURE_GOVERNMENT)
        : Optional.empty();
  }
}
