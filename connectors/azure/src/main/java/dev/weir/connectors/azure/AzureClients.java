package dev.weir.connectors.azure;

import com.azure.core.credential.TokenCredential;
import com.azure.core.util.Configuration;
import com.azure.identity.ClientSecretCredentialBuilder;
import com.azure.identity.DefaultAzureCredentialBuilder;
import com.azure.identity.ManagedIdentityCredentialBuilder;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.blob.BlobServiceVersion;
import com.azure.storage.common.StorageSharedKeyCredential;
import com.azure.storage.common.policy.RequestRetryOptions;
import com.azure.storage.common.policy.RetryPolicyType;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.load.source.Access;
import dev.weir.project.loads.Remote;
import java.util.Optional;

/** Makes a client, with the given credentials or else with those that the SDK finds. */
final class AzureClients {
  /**
   * It has all that Weir asks for. The SDK's own choice is the newest, which a server that lags
   * refuses outright.
   */
  private static final BlobServiceVersion PROTOCOL = BlobServiceVersion.V2021_12_02;

  private AzureClients() {}

  /** A client that sends no request twice. */
  static BlobContainerClient container(Remote remote, Access access) {
    String container = remote.authority().substring(0, remote.authority().indexOf('@'));
    BlobServiceClientBuilder client =
        new BlobServiceClientBuilder()
            .serviceVersion(PROTOCOL)
            .retryOptions(
                new RequestRetryOptions(
                    RetryPolicyType.FIXED, 1, (Integer) null, null, null, null));
    try {
      client.endpoint(Account.of(remote).blobEndpoint());
      signIn(client, remote, access);
      // A connection string sets an endpoint too, so the stated one comes last.
      remote.setting("endpoint").ifPresent(client::endpoint);
      return client.buildClient().getBlobContainerClient(container);
    } catch (IllegalArgumentException invalid) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG,
              "The settings for %s are not valid: %s",
              remote.root(),
              access.mask(String.valueOf(invalid.getMessage())))
          .at(remote.location())
          .toException();
    }
  }

  private static void signIn(BlobServiceClientBuilder client, Remote remote, Access access) {
    SharedSecrets shared = new SharedSecrets(remote, access);
    Optional<String> key = shared.key();
    Optional<String> signature = shared.signature();
    Optional<String> connection = shared.connectionString();
    if (connection.isPresent()) {
      requireSameAccount(shared, remote);
      client.connectionString(connection.get());
    } else if (key.isPresent()) {
      client.credential(new StorageSharedKeyCredential(Account.of(remote).name(), key.get()));
    } else if (signature.isPresent()) {
      client.sasToken(signature.get());
    } else if (!remote.setting("sign_in").orElse("").equals("anonymous")) {
      client.credential(identity(remote, access));
    }
  }

  /** The SDK would go to the string's account, whose files would pass under the URL's name. */
  private static void requireSameAccount(SharedSecrets shared, Remote remote) {
    String named = Account.of(remote).name();
    String reached = shared.part("AccountName").orElse(named);
    if (!reached.equalsIgnoreCase(named)
        && shared.part("BlobEndpoint").or(() -> remote.setting("endpoint")).isEmpty()) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG,
              "The 'connection_string' is for the account %s, and not for %s.",
              reached,
              remote.root())
          .at(remote.location())
          .withHint("Give the string of %s, or name %s in the URL.".formatted(named, reached))
          .toException();
    }
  }

  private static TokenCredential identity(Remote remote, Access access) {
    Optional<String> client = remote.setting("client_id");
    Optional<String> tenant = remote.setting("tenant_id");
    Optional<String> secret = remote.secret("client_secret").map(access::reveal);
    Optional<String> authority = authority(remote, access);
    if (secret.isPresent()) {
      ClientSecretCredentialBuilder principal = new ClientSecretCredentialBuilder();
      authority.ifPresent(principal::authorityHost);
      return principal
          .tenantId(tenant.orElseThrow())
          .clientId(client.orElseThrow())
          .clientSecret(secret.get())
          .build();
    }
    if (remote.setting("sign_in").isPresent()) {
      ManagedIdentityCredentialBuilder managed = new ManagedIdentityCredentialBuilder();
      client.ifPresent(managed::clientId);
      return managed.build();
    }
    DefaultAzureCredentialBuilder usual = new DefaultAzureCredentialBuilder();
    authority.ifPresent(usual::authorityHost);
    client.ifPresent(usual::managedIdentityClientId);
    tenant.ifPresent(usual::tenantId);
    return usual.build();
  }

  /** Empty for the public cloud's. */
  static Optional<String> authority(Remote remote, Access access) {
    return Optional.ofNullable(
            access.environment().get(Configuration.PROPERTY_AZURE_AUTHORITY_HOST))
        .or(Account.of(remote)::nationalAuthority);
  }
}
