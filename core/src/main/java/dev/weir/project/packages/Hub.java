package dev.weir.project.packages;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.ErrorCode;
import dev.weir.base.Json;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.project.yaml.Yaml;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The package hub, which answers {@code api/v1/<owner>/<name>.json} with every release. */
final class Hub {
  private static final String PUBLIC_URL = "https://hub.getdbt.com/";
  private static final int LARGEST_REPLY = 64 << 20;

  private final Downloads downloads;
  private final String url;
  private final Map<String, Optional<JsonNode>> replies = new HashMap<>();

  /**
   * @param listedAs the {@code owner/name} under which the hub has it
   * @param details the hub's whole entry, of which only the chosen release's is read
   */
  record Release(String listedAs, Version version, Yaml details) {
    VersionRange dbtVersions() {
      return VersionRange.read(details.get("require_dbt_version"));
    }
  }

  Hub(Downloads downloads) {
    this.downloads = downloads;
    String named = downloads.environment().getOrDefault("DBT_PACKAGE_HUB_URL", "").strip();
    this.url = named.isEmpty() ? PUBLIC_URL : named.endsWith("/") ? named : named + "/";
  }

  static boolean isName(String text) {
    return text.matches("\\w[\\w.-]*/\\w[\\w.-]*");
  }

  /** A package's name, then each that it has been given since. */
  List<String> names(String name) {
    if (reply(name).isEmpty()) {
      throw Problem.of(ErrorCode.NODE_NOT_FOUND, "The hub has no package %s.", name)
          .withHint("Check its spelling at " + Address.of(url))
          .toException();
    }
    List<String> names = new ArrayList<>();
    String next = name;
    while (!names.contains(next) && isName(next) && reply(next).isPresent()) {
      names.add(next);
      JsonNode listing = reply(next).orElseThrow();
      int slash = next.indexOf('/');
      next =
          renamed(listing, "redirectnamespace", next.substring(0, slash))
              + "/"
              + renamed(listing, "redirectname", next.substring(slash + 1));
    }
    return names;
  }

  private static String renamed(JsonNode listing, String key, String unchanged) {
    String value = listing.path(key).asText("");
    return value.isEmpty() ? unchanged : value;
  }

  /** The releases under one name. */
  List<Release> releases(String name) {
    List<Release> releases = new ArrayList<>();
    for (Map.Entry<String, JsonNode> entry :
        reply(name).orElseThrow().path("versions").properties()) {
      Location place = Location.of(name + " " + entry.getKey() + " on the hub");
      Yaml details = Yaml.of("", Json.MAPPER.convertValue(entry.getValue(), Object.class), place);
      Version.parse(entry.getKey())
          .ifPresent(version -> releases.add(new Release(name, version, details)));
    }
    return releases;
  }

  private Optional<JsonNode> reply(String name) {
    return replies.computeIfAbsent(
        name, key -> downloads.get(Address.of(url + "api/v1/" + key + ".json"), Hub::listing));
  }

  private static JsonNode listing(InputStream body) throws IOException {
    JsonNode listing = Json.MAPPER.readTree(body.readNBytes(LARGEST_REPLY));
    if (!listing.path("versions").isObject()) {
      throw new IOException("the reply lists no versions");
    }
    return listing;
  }
}
