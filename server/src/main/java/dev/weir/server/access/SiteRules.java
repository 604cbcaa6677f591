package dev.weir.server.access;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.server.http.ServerSettings;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.net.URI;
import java.util.Optional;
import java.util.regex.Pattern;

/** Keeps other web sites from using a visitor's browser against the server. */
record SiteRules(ServerSettings settings) {
  private static final String BEARER = "Bearer ";
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self';"
          + " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
  private static final Pattern OWN_MACHINE_OR_ADDRESS =
      Pattern.compile("(?i)localhost|\\d{1,3}(\\.\\d{1,3}){3}|\\[[0-9a-f:.]+]");

  static boolean onlyLooks(Context request) {
    return request.method().equals(HandlerType.GET) || request.method().equals(HandlerType.HEAD);
  }

  /** The token that a program has sent. No browser attaches one by itself. */
  static Optional<String> bearer(Context request) {
    return Optional.ofNullable(request.header("Authorization"))
        .filter(header -> header.regionMatches(true, 0, BEARER, 0, BEARER.length()))
        .map(header -> header.substring(BEARER.length()).strip());
  }

  void addHeaders(Context request) {
    request
        .header("Content-Security-Policy", POLICY)
        .header("X-Content-Type-Options", "nosniff")
        .header("X-Frame-Options", "DENY")
        .header("Referrer-Policy", "same-origin")
        .header("Cross-Origin-Opener-Policy", "same-origin")
        .header("Cross-Origin-Resource-Policy", "same-origin")
        .header("Cache-Control", "no-store");
  }

  /**
   * A site can point its own name at this server's address, and so seem to be its origin. On a
   * network not all of the server's names are known, so there the token has to do for a program,
   * and with no {@code url} for anybody.
   */
  void checkHost(Context request) {
    String host = request.req().getServerName();
    boolean known =
        OWN_MACHINE_OR_ADDRESS.matcher(host).matches()
            || host.equalsIgnoreCase(settings.host())
            || settings.publicUrl().filter(url -> host.equalsIgnoreCase(url.getHost())).isPresent()
            || (!ServerSettings.isLoopback(settings.host())
                && (settings.publicUrl().isEmpty() || bearer(request).isPresent()));
    if (!known) {
      throw Problem.of(ErrorCode.FORBIDDEN, "This server does not go by the name %s.", host)
          .withHint("If it should, set 'url' under 'serve' in weir.yml.")
          .toException();
    }
  }

  /** Another site may link to a page, and do nothing else. A program sends neither header. */
  void checkOrigin(Context request) {
    String site = request.header("Sec-Fetch-Site");
    String origin = request.header("Origin");
    boolean foreign =
        site != null
            ? !site.equals("same-origin") && !site.equals("none")
            : origin != null && !isOwn(origin, request);
    if (foreign && !(onlyLooks(request) && "document".equals(request.header("Sec-Fetch-Dest")))) {
      throw crossSite();
    }
  }

  /** For a change on the strength of a cookie, which browsers attach whoever asks. */
  void requireOrigin(Context request) {
    if (request.header("Sec-Fetch-Site") == null && request.header("Origin") == null) {
      throw crossSite();
    }
  }

  private boolean isOwn(String origin, Context request) {
    return origin.equalsIgnoreCase(request.scheme() + "://" + request.host())
        || settings.publicUrl().map(URI::toString).filter(origin::equalsIgnoreCase).isPresent();
  }

  private static WeirException crossSite() {
    return Problem.of(
            ErrorCode.FORBIDDEN, "The request does not come from this server's own pages.")
        .withHint("A program sends 'Authorization: Bearer TOKEN', and no Origin.")
        .toException();
  }
}
