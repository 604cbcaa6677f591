package dev.weir.connectors.azure;

import com.azure.core.exception.ClientAuthenticationException;
import com.azure.core.exception.HttpResponseException;
import com.azure.core.http.HttpHeaderName;
import com.microsoft.aad.msal4j.MsalServiceException;
import com.microsoft.aad.msal4j.MsalThrottlingException;
import dev.weir.lake.store.StoreFault;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;

/** Tells what a failure of the SDK means. */
final class AzureFaults {
  private static final HttpHeaderName ERROR_CODE = HttpHeaderName.fromString("x-ms-error-code");
  private static final int BAD_REQUEST = 400;
  private static final int UNAUTHORIZED = 401;
  private static final int THROTTLED = 429;

  private AzureFaults() {}

  /**
   * The SDK wraps faults in several ways, so each cause is looked at.
   *
   * @param mask takes the secrets out of a text
   */
  static StoreFault of(Exception failure, UnaryOperator<String> mask) {
    int status = BAD_REQUEST;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof ClientAuthenticationException) {
        status = UNAUTHORIZED;
      } else if (cause instanceof MsalServiceException refusal) {
        status = statusOf(refusal);
      } else if (cause instanceof HttpResponseException answer && answer.getResponse() != null) {
        status = answer.getResponse().getStatusCode();
        String code = answer.getResponse().getHeaderValue(ERROR_CODE);
        // The SDK's own text goes on to quote the request's signature and the whole answer.
        String text =
            code == null
                ? mask.apply(failure.toString())
                : "%s (status %d)%s".formatted(code, status, meaning(code));
        return new StoreFault(status, code, text, null);
      } else if (cause instanceof IOException || cause instanceof TimeoutException) {
        status = StoreFault.NO_ANSWER;
      }
    }
    return new StoreFault(status, null, mask.apply(failure.toString()), null);
  }

  /** The identity service answers most wrong credentials with 400. */
  private static int statusOf(MsalServiceException refusal) {
    if (refusal instanceof MsalThrottlingException) {
      return THROTTLED;
    }
    int status = Objects.requireNonNullElse(refusal.statusCode(), UNAUTHORIZED);
    return status >= THROTTLED ? status : UNAUTHORIZED;
  }

  /** For the codes whose name or status points away from the cause. */
  private static String meaning(String code) {
    return switch (code) {
      case "AuthenticationFailed" ->
          ". The key or signature is wrong or has expired, or this machine's clock is off.";
      case "AuthorizationFailure" ->
          ". The account's network rules may keep this machine out. A private network needs the"
              + " Blob endpoint, and not only the Data Lake one.";
      case "AuthorizationPermissionMismatch" ->
          ". The signature lacks a permission, or the identity lacks a Storage Blob Data role."
              + " Owner and Contributor give no access to the data.";
      case "KeyBasedAuthenticationNotPermitted" ->
          ". The account takes no key, nor a signature made with one. Sign in with an identity.";
      case "PublicAccessNotPermitted" -> ". The account serves nobody who does not sign in.";
      case "LeaseIdMissing" -> ". Another program holds a lease on it, which must end first.";
      case "BlobImmutableDueToPolicy", "BlobImmutableDueToLegalHold" ->
          ". A retention policy or a legal hold keeps it as it is.";
      default -> "";
    };
  }
}
