package dev.weir.connectors.azure;

import dev.weir.load.source.Access;
import dev.weir.project.loads.Remote;
import java.util.Optional;
import java.util.regex.Pattern;

/** The account's key or a signature, each given by itself or within a connection string. */
final class SharedSecrets {
  private static final Pattern SIGNED = Pattern.compile("(?i)sig=([^;&]+)");

  private final Remote remote;
  private final Access access;

  SharedSecrets(Remote remote, Access access) {
    this.remote = remote;
    this.access = access;
  }

  Optional<String> connectionString() {
    return given("connection_string");
  }

  Optional<String> key() {
    Optional<String> key = given("account_key").or(() -> part("AccountKey"));
    key.ifPresent(access::hide);
    return key;
  }

  Optional<String> signature() {
    Optional<String> signature = given("sas_token").or(() -> part("SharedAccessSignature"));
    signature.stream()
        .flatMap(text -> SIGNED.matcher(text).results())
        .forEach(signed -> access.hide(signed.group(1)));
    return signature;
  }

  /** One of the connection string's settings. */
  Optional<String> part(String name) {
    Pattern setting = Pattern.compile("(?i)(?:^|;)\\s*" + name + "=([^;]+)");
    return connectionString()
        .flatMap(text -> setting.matcher(text).results().findFirst())
        .map(found -> found.group(1).strip());
  }

  private Optional<String> given(String key) {
    return remote.secret(key).map(access::reveal);
  }
}
