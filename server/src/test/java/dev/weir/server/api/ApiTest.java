package dev.weir.server.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.Json;
import dev.weir.server.Client;
import dev.weir.server.Clinic;
import dev.weir.server.Served;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(Clinic.class)
class ApiTest {
  /** What the paths' parameters are in the clinic. */
  private static final Map<String, String> EXAMPLES =
      Map.of(
          "{run}",
          "last",
          "{table}",
          "raw.people",
          "{job}",
          "nightly",
          "{cube}",
          "fees",
          "{backfill}",
          "none",
          "{alert}",
          "none");

  private final Served served;
  private final JsonNode description;

  ApiTest(Served served) {
    this.served = served;
    this.description = served.viewer().get("/api/openapi.json").json();
  }

  private static String example(String path) {
    String filled = path;
    for (Map.Entry<String, String> parameter : EXAMPLES.entrySet()) {
      filled = filled.replace(parameter.getKey(), parameter.getValue());
    }
    return filled;
  }

  @Test
  void everyReadingAnswersAsDescribedAndQuotesNobodyToAViewer() {
    for (Map.Entry<String, JsonNode> path : description.get("paths").properties()) {
      JsonNode schema = path.getValue().at("/get/responses/200/content/application~1json/schema");
      if (!schema.isMissingNode()) {
        String address =
            example(path.getKey())
                + (path.getKey().equals("/api/diff") ? "?from=untagged&to=main" : "");
        assertThat(mismatches(served.operator().get(address).json(), schema, address)).isEmpty();
        assertThat(served.viewer().get(address).json().toString())
            .as(address)
            .doesNotContainIgnoringCase(Clinic.MARK);
      }
    }
  }

  @Test
  void everyChangeIsDescribedAsForOperatorsAndRefusedToAViewer() {
    for (Map.Entry<String, JsonNode> path : description.get("paths").properties()) {
      JsonNode post = path.getValue().path("post");
      if (!post.isMissingNode()) {
        Client.Reply reply = served.viewer().post(example(path.getKey()), Map.of("unheard_of", 1));
        assertThat(reply.status()).as(path.getKey()).isEqualTo(post.has("description") ? 403 : 400);
        assertThat(
                mismatches(
                    Json.tree(reply.body()),
                    post.at("/responses/default/content/application~1json/schema"),
                    ""))
            .isEmpty();
      }
    }
  }

  @Test
  void theManualListsExactlyTheDescribedOperations() throws IOException {
    List<String> described = new ArrayList<>();
    description
        .get("paths")
        .properties()
        .forEach(
            path ->
                path.getValue()
                    .fieldNames()
                    .forEachRemaining(
                        method ->
                            described.add(method.toUpperCase(Locale.ROOT) + " " + path.getKey())));
    assertThat(
            Pattern.compile("`((GET|POST) /api/[^`]+)`")
                .matcher(Files.readString(Path.of("../docs/api.md")))
                .results()
                .map(found -> found.group(1)))
        .containsExactlyInAnyOrderElementsOf(described);
    assertThat(description.findValuesAsText("operationId"))
        .doesNotHaveDuplicates()
        .doesNotContain("");
  }

  @Test
  void runsArePagedAndFiltered() {
    JsonNode first = served.viewer().get("/api/runs?limit=2").json();
    JsonNode second =
        served.viewer().get("/api/runs?limit=2&before=" + first.get("next").asText()).json();
    assertThat(first.findValuesAsText("status")).containsExactly("failed", "failed");
    assertThat(second.get("runs")).hasSize(2);
    assertThat(second.get("next").isNull()).isTrue();
    String newest = first.at("/runs/0/started_at").asText();
    assertThat(
            Stream.of(
                    "status=published,held",
                    "node=broken",
                    "user=nobody",
                    "job=nightly",
                    "since=" + newest,
                    "until=" + newest,
                    "status=&job=")
                .map(
                    filter -> served.viewer().get("/api/runs?" + filter).json().get("runs").size()))
        .containsExactly(2, 2, 0, 1, 1, 3, 4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " | ",
      quoteCharacter = '`',
      textBlock =
          """
      GET | /api/runs?stauts=held | `` | 400 | Did you mean 'status'?
      GET | /api/runs?status=hold | `` | 400 | 'status' takes one of running, published
      GET | /api/runs?limit=many | `` | 400 | 'limit' takes a whole number
      GET | /api/runs?limit=0 | `` | 400 | from 1 to 1000
      GET | /api/runs?since=today | `` | 400 | a time such as
      GET | /api/runs?before=never | `` | 404 | first page
      GET | /api/runs/never | `` | 404 | run_not_found
      GET | /api/nothing | `` | 404 | There is nothing at
      PUT | /api/runs | `` | 405 | does not take PUT
      POST | /api/sql | `` | 400 | 'sql' is missing
      POST | /api/sql | select 1 | 400 | not JSON
      POST | /api/sql | [] | 400 | must be a JSON object
      POST | /api/sql | {"sql": {}} | 400 | 'sql' takes text
      POST | /api/sql | {"sql": "select 1", "run": "last", "at": "main"} | 400 | each name a state
      POST | /api/runs/last/approve | {"findings": [null]} | 400 | cannot have a null
      POST | /api/runs/last/approve | {"findings": ["nothing"]} | 400 | names no finding
      POST | /api/runs/--help/retry | `` | 404 | no run '--help'
      """)
  void aMistakeIsNamed(String method, String path, String body, int status, String cause) {
    Client.Reply reply = served.operator().send(method, path, body);
    assertThat(reply.body()).startsWith("{\"problem\":").contains(cause);
    assertThat(reply.status()).isEqualTo(status);
  }

  /** The places at which a value breaks a schema, in the few keywords that the description uses. */
  private List<String> mismatches(JsonNode value, JsonNode schema, String place) {
    if (schema.has("$ref")) {
      return mismatches(
          value, description.requiredAt(schema.get("$ref").asText().substring(1)), place);
    }
    if (schema.has("anyOf")) {
      return value.isNull() ? List.of() : mismatches(value, schema.at("/anyOf/0"), place);
    }
    if (!schema.has("type")) {
      return List.of();
    }
    String type = schema.get("type").asText().replace("integer", "number");
    if (!value.getNodeType().name().equalsIgnoreCase(type)
        || (schema.has("enum") && schema.get("enum").valueStream().noneMatch(value::equals))) {
      return List.of(place + " is " + value);
    }
    List<String> found = new ArrayList<>();
    schema
        .path("required")
        .valueStream()
        .map(JsonNode::asText)
        .filter(name -> !value.has(name))
        .forEach(name -> found.add(place + " lacks " + name));
    if (value.isArray()) {
      value.forEach(item -> found.addAll(mismatches(item, schema.get("items"), place + "[]")));
    }
    for (Map.Entry<String, JsonNode> field : value.properties()) {
      JsonNode own =
          schema.has("properties")
              ? schema.get("properties").get(field.getKey())
              : schema.get("additionalProperties");
      found.addAll(
          own == null
              ? List.of(place + " has " + field.getKey())
              : mismatches(field.getValue(), own, place + "." + field.getKey()));
    }
    return found;
  }
}
