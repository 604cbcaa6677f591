package dev.weir.server.access;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.server.http.ServerSettings;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;

/** Stands before every route, so that one which forgets to ask is still closed to strangers. */
public final class Gate {
  public static final String HEALTH = "/healthz";

  private static final String BEARER = "Bearer ";
  private static final String TOKEN = "token";
  private static final Duration SESSION_LIFE = Duration.ofHours(12);

  private final SiteRules rules;
  private final Tokens tokens;
  private final CookieJar<Caller> sessions;

  public Gate(ServerSettings settings, Tokens tokens, Clock clock) {
    this.rules = new SiteRules(settings);
    this.tokens = tokens;
    this.sessions = new CookieJar<>("weir-session", settings, clock, SESSION_LIFE);
  }

  public void install(RoutesConfig routes) {
    routes.before(this::admit);
    routes.beforeMatched(Gate::authorize);
    routes.post("/auth/logout", this::signOut, Role.VIEWER);
  }

  private void admit(Context request) {
    rules.addHeaders(request);
    if (request.path().equals(HEALTH)) {
      return;
    }
    rules.checkHost(request);
    rules.checkOrigin(request);
    String linked = request.queryParam(TOKEN);
    if (linked != null && SiteRules.onlyLooks(request)) {
      sessions.put(request, tokens.holderOf(linked).orElseThrow(() -> stranger(request)));
      request.redirect(Destinations.withoutParameter(request, TOKEN), HttpStatus.SEE_OTHER);
      request.skipRemainingHandlers();
      return;
    }
    identify(request).orElseThrow(() -> stranger(request)).attachTo(request);
  }

  private Optional<Caller> identify(Context request) {
    String authorization = request.header("Authorization");
    if (authorization != null && authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
      return tokens.holderOf(authorization.substring(BEARER.length()).strip());
    }
    Optional<Caller> caller = sessions.find(request);
    if (caller.isPresent() && !SiteRules.onlyLooks(request)) {
      rules.requireOrigin(request);
    }
    return caller;
  }

  private static void authorize(Context request) {
    boolean needsOperator =
        request.routeRoles().contains(Role.OPERATOR)
            || (!SiteRules.onlyLooks(request) && !request.routeRoles().contains(Role.VIEWER));
    if (needsOperator && !Caller.of(request).isOperator()) {
      throw Problem.of(ErrorCode.FORBIDDEN, "Only an operator may do this, and you are a viewer.")
          .withHint("Ask an operator, or sign in as one.")
          .toException();
    }
  }

  private void signOut(Context request) {
    sessions.remove(request);
    request.redirect("/", HttpStatus.SEE_OTHER);
  }

  private static WeirException stranger(Context request) {
    request.header("WWW-Authenticate", "Bearer realm=\"weir\"");
    return Problem.of(ErrorCode.UNAUTHORIZED, "This needs a valid token.")
        .withHint("Open the link that `weir serve` printed, or send 'Authorization: Bearer TOKEN'.")
        .toException();
  }
}
