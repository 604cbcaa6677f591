package dev.weir.lake.rest;

import dev.weir.base.ConnectorModule;
import java.util.HashMap;
import java.util.Map;
import org.apache.iceberg.rest.auth.AuthManager;
import org.apache.iceberg.rest.auth.AuthManagers;
import org.apache.iceberg.rest.auth.AuthProperties;

/** Chooses how requests to a REST catalog say who sends them. */
final class SignIn {
  private static final String NAME = "weir";

  /** The older way to ask for SigV4, which AWS's own examples use. */
  private static final String SIGV4_ENABLED = "rest.sigv4-enabled";

  private SignIn() {}

  static boolean signs(Map<String, String> properties) {
    return AuthProperties.AUTH_TYPE_SIGV4.equals(properties.get(AuthProperties.AUTH_TYPE))
        || Boolean.parseBoolean(properties.get(SIGV4_ENABLED));
  }

  /** Iceberg looks for its signer beside its own classes, and the AWS SDK is in a module. */
  static AuthManager manager(Map<String, String> properties) {
    if (!signs(properties)) {
      return AuthManagers.loadAuthManager(NAME, properties);
    }
    Map<String, String> unsigned = new HashMap<>(properties);
    unsigned.remove(SIGV4_ENABLED);
    unsigned.compute(
        AuthProperties.AUTH_TYPE,
        (key, sigv4) -> properties.get(AuthProperties.SIGV4_DELEGATE_AUTH_TYPE));
    return ConnectorModule.named("s3")
        .service(RequestSigner.class)
        .signing(AuthManagers.loadAuthManager(NAME, unsigned));
  }
}
