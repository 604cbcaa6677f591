package dev.weir.connectors.s3;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cases.RemoteProject;
import dev.weir.servers.RestCatalogServer;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.relocated.com.google.common.hash.Hashing;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A gateway works out each request's signature as AWS documents it, without the SDK. */
class SigV4Test {
  private static final String KEY = "open-sesame";
  private static final Pattern SIGNED =
      Pattern.compile(
          "AWS4-HMAC-SHA256 Credential=weir/(\\d{8}/eu-west-1/glue/aws4_request),"
              + " SignedHeaders=(\\S+), Signature=(\\w+)");

  @Test
  void everyRequestToTheCatalogIsSigned(@TempDir Path folder) throws IOException {
    RestCatalogServer catalog = new RestCatalogServer(folder);
    catalog.behind(
        exchange -> {
          String body =
              new String(
                  exchange.request().getInputStream().readAllBytes(), StandardCharsets.UTF_8);
          if (isSigned(exchange.request(), catalog.url().replaceFirst(".*/", "/"), body)) {
            exchange.withBody(body).pass();
          } else {
            exchange.answer(403, "The signature does not match");
          }
        });
    String lake =
        """
        lake:
          catalog: '%s'
          rest: {signing_name: glue, warehouse: '123456789012:tables/acme'}
          storage: {region: eu-west-1, access_key_id: weir, secret_access_key: %s}
        """;
    RemoteProject project =
        new RemoteProject(folder)
            .write("dbt_project.yml", "name: demo\nmodels: {demo: {+materialized: table}}")
            .write("models/one.sql", "select 1 as \"größe\"")
            .write("models/two.sql", "select 2 as id")
            .write("weir.yml", lake.formatted(catalog.url(), "another-key"));
    assertThat(project.weir(1, "debug"))
        .contains("HTTP 403", "lake.rest.signing_name")
        .doesNotContain("another-key");

    project.write("weir.yml", lake.formatted(catalog.url(), KEY)).weir(0, "build");
    assertThat(project.sql("from one, two")).containsExactly("1,2");
  }

  private static boolean isSigned(HttpServletRequest request, String root, String body) {
    Matcher header = SIGNED.matcher(String.valueOf(request.getHeader("Authorization")));
    if (!header.matches()) {
      return false;
    }
    String canonical =
        String.join(
            "\n",
            request.getMethod(),
            root + request.getRequestURI(),
            Stream.of(Objects.requireNonNullElse(request.getQueryString(), "").split("&"))
                .sorted()
                .collect(Collectors.joining("&")),
            Stream.of(header.group(2).split(";"))
                .map(name -> name + ":" + request.getHeader(name) + "\n")
                .collect(Collectors.joining()),
            header.group(2),
            hash(body));
    String text =
        String.join(
            "\n",
            "AWS4-HMAC-SHA256",
            request.getHeader("X-Amz-Date"),
            header.group(1),
            hash(canonical));
    byte[] key = ("AWS4" + KEY).getBytes(StandardCharsets.UTF_8);
    for (String part : header.group(1).split("/", -1)) {
      key = hmac(key, part);
    }
    return HexFormat.of().formatHex(hmac(key, text)).equals(header.group(3));
  }

  private static String hash(String text) {
    return Hashing.sha256().hashString(text, StandardCharsets.UTF_8).toString();
  }

  private static byte[] hmac(byte[] key, String text) {
    return Hashing.hmacSha256(key).hashString(text, StandardCharsets.UTF_8).asBytes();
  }
}
