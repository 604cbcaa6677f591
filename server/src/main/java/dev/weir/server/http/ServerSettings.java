package dev.weir.server.http;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.cli.Hosting;
import dev.weir.cli.arguments.Arguments;
import dev.weir.cli.arguments.Flag;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.project.yaml.Yaml;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The {@code serve} section of weir.yml, with the flags that take the place of its keys.
 *
 * @param publicUrl where people reach the server, if that is not where it listens
 */
public record ServerSettings(
    String host, int port, Optional<Tls> tls, Optional<URI> publicUrl, Yaml section) {
  private static final String USUAL_PORT = "8420";
  private static final int LAST_PORT = 65_535;

  /** Two PEM files. */
  public record Tls(Path certificate, Path key) {}

  public static ServerSettings read(Hosting hosting, ProjectSettings project) {
    Yaml section = project.section("serve");
    section.allowOnly(List.of("host", "port", "url", "tls", "sign_in", "sql"));
    Arguments arguments = hosting.arguments();
    return new ServerSettings(
        arguments
            .value(Flag.HOST)
            .or(() -> section.find("host").map(Yaml::text))
            .orElse("127.0.0.1"),
        port(arguments, section),
        tls(hosting, section.get("tls").allowOnly(List.of("cert", "key")), project.directory()),
        section.find("url").map(ServerSettings::publicUrl),
        section);
  }

  private static int port(Arguments arguments, Yaml section) {
    Optional<String> given = arguments.value(Flag.PORT);
    String text = given.or(() -> section.find("port").map(Yaml::text)).orElse(USUAL_PORT);
    if (text.matches("[0-9]{1,5}") && Integer.parseInt(text) <= LAST_PORT) {
      return Integer.parseInt(text);
    }
    String expected = "a number up to 65535, or 0 for any free port";
    throw (given.isPresent()
            ? Arguments.invalid(Flag.PORT, text, expected)
            : section.get("port").invalid(expected))
        .toException();
  }

  private static Optional<Tls> tls(Hosting hosting, Yaml written, Path project) {
    Optional<Path> certificate =
        hosting
            .arguments()
            .value(Flag.TLS_CERT)
            .map(hosting::path)
            .or(() -> written.find("cert").map(path -> project.resolve(path.text())));
    Optional<Path> key =
        hosting
            .arguments()
            .value(Flag.TLS_KEY)
            .map(hosting::path)
            .or(() -> written.find("key").map(path -> project.resolve(path.text())));
    if (certificate.isPresent() != key.isPresent()) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "TLS needs both a certificate and its key.")
          .withHint("Give --tls-cert and --tls-key, or 'cert' and 'key' under 'tls' in weir.yml.")
          .toException();
    }
    return certificate.map(file -> new Tls(file, key.orElseThrow()));
  }

  private static URI publicUrl(Yaml written) {
    Problem invalid = written.invalid("an address with no path, such as https://weir.example.com");
    try {
      URI url = new URI(written.text().replaceFirst("/$", ""));
      if (url.getHost() == null || !url.toString().matches("https?://[^/?#@]+")) {
        throw invalid.toException();
      }
      return url;
    } catch (URISyntaxException malformed) {
      throw invalid.toException(malformed);
    }
  }

  /** Whether a host is this machine, as no other reaches it. */
  public static boolean isLoopback(String host) {
    return host.matches("(?i)localhost|127(\\.\\d+){3}|\\[?::1]?");
  }

  /** Whether browsers reach the server over TLS, its own or a proxy's. */
  public boolean isSecure() {
    return publicUrl.map(url -> url.getScheme().equals("https")).orElse(tls.isPresent());
  }

  /** The address to open, once the port is known. It has no closing slash. */
  public String url(int boundPort) {
    String name = host.equals("0.0.0.0") || host.equals("::") ? "localhost" : host;
    String bracketed = name.contains(":") && !name.startsWith("[") ? "[" + name + "]" : name;
    return publicUrl
        .map(URI::toString)
        .orElse((tls.isPresent() ? "https://" : "http://") + bracketed + ":" + boundPort);
  }
}
