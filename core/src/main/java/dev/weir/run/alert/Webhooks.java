package dev.weir.run.alert;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.Set;

/** Posts JSON to a URL, which is itself a secret: only its host is ever shown. */
final class Webhooks {
  private static final int SILENCE_MILLISECONDS = 10_000;

  /** The statuses that are about the body. All others may pass, or be mended in weir.yml. */
  private static final Set<Integer> REFUSALS = Set.of(400, 413, 422);

  private Webhooks() {}

  static void post(String url, String id, JsonNode body) throws Undelivered {
    URI address = parse(url);
    try {
      HttpURLConnection connection = (HttpURLConnection) address.toURL().openConnection();
      try {
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(SILENCE_MILLISECONDS);
        connection.setReadTimeout(SILENCE_MILLISECONDS);
        connection.setDoOutput(true);
        connection.setRequestProperty("Content-Type", "application/json");
        connection.setRequestProperty("Accept", "*/*");
        connection.setRequestProperty("Idempotency-Key", id);
        if (address.getUserInfo() != null) {
          byte[] login = address.getUserInfo().getBytes(StandardCharsets.UTF_8);
          connection.setRequestProperty(
              "Authorization", "Basic " + Base64.getEncoder().encodeToString(login));
        }
        try (OutputStream request = connection.getOutputStream()) {
          request.write(Json.write(body).getBytes(StandardCharsets.UTF_8));
        }
        int status = connection.getResponseCode();
        if (status / 100 != 2) {
          throw new Undelivered(
              REFUSALS.contains(status) ? Undelivered.Reach.FINAL : Undelivered.Reach.CHANNEL,
              address.getHost() + " answered " + status,
              Duration.ofSeconds(connection.getHeaderFieldInt("Retry-After", 0)));
        }
      } finally {
        connection.disconnect();
      }
    } catch (IOException failure) {
      throw new Undelivered(
          Undelivered.Reach.CHANNEL,
          address.getHost()
              + " cannot be reached ("
              + failure.toString().replace(url, "its URL")
              + ")");
    }
  }

  private static URI parse(String url) throws Undelivered {
    Undelivered invalid =
        new Undelivered(Undelivered.Reach.CHANNEL, "its address is no http or https URL");
    try {
      URI address = new URI(url);
      if (address.getHost() == null || !String.valueOf(address.getScheme()).matches("(?i)https?")) {
        throw invalid;
      }
      return address;
    } catch (URISyntaxException malformed) {
      throw invalid;
    }
  }
}
