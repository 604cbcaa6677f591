package dev.weir.server.access;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.oauth2.sdk.pkce.CodeChallenge;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import io.javalin.Javalin;
import io.javalin.http.Context;
import io.javalin.security.BasicAuthCredentials;
import java.net.URI;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** An OpenID Connect provider on loopback, which signs in whoever a test says. */
final class MockProvider implements AutoCloseable {
  static final String CLIENT = "weir-client";
  static final String SECRET = "the-clients-secret";

  /** How the ID token is signed. */
  enum Signature {
    OWN,
    FOREIGN,
    NONE
  }

  private record Grant(
      AuthenticationRequest request, Map<String, Object> claims, Signature signature) {}

  private final RSAKey key = new RSAKeyGenerator(2048).keyID("one").generate();
  private final RSAKey foreignKey = new RSAKeyGenerator(2048).keyID("one").generate();
  private final Map<String, Grant> grants = new ConcurrentHashMap<>();
  private final Map<String, Object> userInfo = new ConcurrentHashMap<>();
  private final Javalin server;

  MockProvider() throws JOSEException {
    server =
        Javalin.create(
                config -> {
                  config.startup.startupWatcherEnabled = false;
                  config.routes.get(
                      "/tenant/.well-known/openid-configuration",
                      request -> request.json(description()));
                  config.routes.get("/keys", request -> request.json(new JWKSet(key).toString()));
                  config.routes.post("/token", this::redeem);
                  config.routes.get("/userinfo", this::tellOfUser);
                })
            .start("127.0.0.1", 0);
  }

  String issuer() {
    return url() + "/tenant";
  }

  private String url() {
    return "http://127.0.0.1:" + server.port();
  }

  private Map<String, Object> description() {
    return Map.of(
        "issuer",
        issuer(),
        "authorization_endpoint",
        url() + "/authorize",
        "token_endpoint",
        url() + "/token",
        "userinfo_endpoint",
        url() + "/userinfo",
        "jwks_uri",
        url() + "/keys",
        "subject_types_supported",
        List.of("pairwise"));
  }

  /** Where the browser is sent once a person with these claims has signed in. */
  String signIn(String authorization, Map<String, Object> claims, Signature signature)
      throws Exception {
    AuthenticationRequest request = AuthenticationRequest.parse(URI.create(authorization));
    String code = UUID.randomUUID().toString();
    grants.put(code, new Grant(request, claims, signature));
    return request.getRedirectionURI() + "?code=" + code + "&state=" + request.getState();
  }

  private void redeem(Context request) throws JOSEException {
    Grant grant = grants.remove(request.formParam("code"));
    CodeChallenge challenge =
        CodeChallenge.compute(
            CodeChallengeMethod.S256, new CodeVerifier(request.formParam("code_verifier")));
    if (grant == null
        || !challenge.equals(grant.request().getCodeChallenge())
        || !grant.request().getRedirectionURI().toString().equals(request.formParam("redirect_uri"))
        || !new BasicAuthCredentials(CLIENT, SECRET).equals(request.basicAuthCredentials())) {
      request.status(400).json(Map.of("error", "invalid_grant"));
      return;
    }
    String access = UUID.randomUUID().toString();
    userInfo.compute("Bearer " + access, (header, none) -> grant.claims().get("userinfo"));
    request.json(
        Map.of("token_type", "Bearer", "access_token", access, "id_token", idToken(grant)));
  }

  /** Answers with the claim {@code userinfo} of the sign-in, and fails for one without it. */
  private void tellOfUser(Context request) {
    Optional.ofNullable(userInfo.get(request.header("Authorization")))
        .ifPresentOrElse(request::json, () -> request.status(503));
  }

  private String idToken(Grant grant) throws JOSEException {
    JWTClaimsSet.Builder claims =
        new JWTClaimsSet.Builder()
            .issuer(issuer())
            .audience(CLIENT)
            .subject("subject-1")
            .issueTime(Date.from(Instant.now()))
            .expirationTime(Date.from(Instant.now().plusSeconds(3600)))
            .claim("nonce", grant.request().getNonce().getValue());
    grant.claims().forEach(claims::claim);
    if (grant.signature() == Signature.NONE) {
      return new PlainJWT(claims.build()).serialize();
    }
    SignedJWT token =
        new SignedJWT(
            new JWSHeader.Builder(JWSAlgorithm.RS256).keyID("one").build(), claims.build());
    token.sign(new RSASSASigner(grant.signature() == Signature.OWN ? key : foreignKey));
    return token.serialize();
  }

  @Override
  public void close() {
    server.stop();
  }
}
