package dev.weir.connectors.azure;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.aad.msal4j.MsalServiceException;
import com.microsoft.aad.msal4j.MsalThrottlingException;
import dev.weir.base.Cancellation;
import dev.weir.lake.store.StoreFault;
import dev.weir.load.source.Access;
import dev.weir.project.loads.FileOrigin;
import dev.weir.project.loads.LoadDefinitions;
import dev.weir.project.loads.Remote;
import dev.weir.project.yaml.Yaml;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is decided before a request is sent, or after the identity service has refused one. */
class SignInTest {
  static Remote remote(String from) {
    Yaml load = Yaml.parse("{name: a.b, from: " + from + "}", "");
    return Objects.requireNonNull(((FileOrigin) LoadDefinitions.parse(load).from()).remote());
  }

  @ParameterizedTest
  @CsvSource({
    "core.windows.net, , the SDK's own",
    "core.chinacloudapi.cn, , https://login.chinacloudapi.cn/",
    "core.usgovcloudapi.net, , https://login.microsoftonline.us/",
    "core.usgovcloudapi.net, https://login.invalid/, https://login.invalid/"
  })
  void tokensComeFromTheAccountsOwnCloud(String cloud, String stated, String authority) {
    Map<String, String> environment =
        stated == null ? Map.of() : Map.of("AZURE_AUTHORITY_HOST", stated);
    Access access = new Access(Path.of(""), environment, new Cancellation(), 0);
    Remote remote = remote("{files: 'abfss://landing@acme.dfs." + cloud + "/'}");

    assertThat(AzureClients.authority(remote, access).orElse("the SDK's own")).isEqualTo(authority);
  }

  @Test
  void aRefusedSecretIsTheCredentialsFaultAndThrottlingPasses() {
    StoreFault refused = fault(new MsalServiceException("Invalid secret", "invalid_client"));

    assertThat(refused.status()).isEqualTo(401);
    assertThat(refused).hasMessageContaining("Invalid secret");
    assertThat(fault(new MsalThrottlingException(1000)).mayPass()).isTrue();
  }

  /** Wraps it as a service principal's credential does. */
  private static StoreFault fault(MsalServiceException answer) {
    return AzureFaults.of(
        new RuntimeException(new ExecutionException(answer)), UnaryOperator.identity());
  }
}
