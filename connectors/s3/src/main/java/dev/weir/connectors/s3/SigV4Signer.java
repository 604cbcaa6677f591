package dev.weir.connectors.s3;

import dev.weir.base.ConnectorModule;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.lake.rest.RequestSigner;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.iceberg.aws.RESTSigV4AuthManager;
import org.apache.iceberg.rest.HTTPRequest;
import org.apache.iceberg.rest.RESTClient;
import org.apache.iceberg.rest.auth.AuthManager;
import org.apache.iceberg.rest.auth.AuthSession;
import software.amazon.awssdk.core.exception.SdkException;

/** Signs requests to a REST catalog with Iceberg's own signer. */
public final class SigV4Signer implements RequestSigner {
  @Override
  public AuthManager signing(AuthManager delegate) {
    return new Manager(new RESTSigV4AuthManager("weir", delegate));
  }

  /** The SDK finds its classes through the thread, and may renew credentials for any request. */
  private static <T> T withSdk(AuthManager member, Supplier<T> work) {
    try (ConnectorModule.Scope ignored = ConnectorModule.around(member)) {
      return work.get();
    } catch (SdkException failure) {
      throw Problem.of(ErrorCode.INVALID_CONFIG, "Cannot sign a request to the REST catalog.")
          .withDetails(List.of(String.valueOf(failure.getMessage())))
          .withHint(
              "Set up credentials and a region as for the AWS command line, or give them under"
                  + " lake.storage in weir.yml.")
          .toException(failure);
    }
  }

  private record Manager(AuthManager signer) implements AuthManager {
    @Override
    public AuthSession initSession(RESTClient client, Map<String, String> properties) {
      return new Session(signer, withSdk(signer, () -> signer.initSession(client, properties)));
    }

    @Override
    public AuthSession catalogSession(RESTClient client, Map<String, String> properties) {
      return new Session(signer, withSdk(signer, () -> signer.catalogSession(client, properties)));
    }

    @Override
    public void close() {
      signer.close();
    }
  }

  private record Session(AuthManager signer, AuthSession session) implements AuthSession {
    @Override
    public HTTPRequest authenticate(HTTPRequest request) {
      return withSdk(signer, () -> session.authenticate(request));
    }

    @Override
    public void close() {
      session.close();
    }
  }
}
