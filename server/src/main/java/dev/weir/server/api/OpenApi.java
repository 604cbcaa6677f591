package dev.weir.server.api;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.Json;
import dev.weir.base.Versions;
import dev.weir.server.access.Role;
import dev.weir.server.http.Failures;
import io.javalin.http.HandlerType;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The description of the API, in OpenAPI 3.1. */
final class OpenApi {
  private static final Pattern PATH_PARAMETER = Pattern.compile("\\{(\\w+)}");

  private final Schemas schemas = new Schemas();

  private OpenApi() {}

  static ObjectNode describe(List<Operation> operations) {
    OpenApi api = new OpenApi();
    ObjectNode document = Json.MAPPER.createObjectNode().put("openapi", "3.1.0");
    document.putObject("info").put("title", "Weir").put("version", Versions.CURRENT.weir());
    document.putArray("security").addObject().putArray("token");
    ObjectNode paths = document.putObject("paths");
    for (Operation operation : operations) {
      paths
          .withObjectProperty(operation.path())
          .set(operation.method().name().toLowerCase(Locale.ROOT), api.describe(operation));
    }
    ObjectNode components = document.putObject("components");
    components
        .putObject("securitySchemes")
        .putObject("token")
        .put("type", "http")
        .put("scheme", "bearer");
    components.set("schemas", api.schemas.named());
    return document;
  }

  private ObjectNode describe(Operation operation) {
    ObjectNode json =
        Json.MAPPER
            .createObjectNode()
            .put("operationId", operation.id())
            .put("summary", operation.summary());
    if (operation.role() == Role.OPERATOR) {
      json.put("description", "For operators only.");
    }
    ArrayNode parameters = json.putArray("parameters");
    PATH_PARAMETER
        .matcher(operation.path())
        .results()
        .forEach(
            found ->
                parameters
                    .addObject()
                    .put("name", found.group(1))
                    .put("in", "path")
                    .put("required", true)
                    .set("schema", schemas.of(String.class)));
    List<Property> properties = Property.of(operation.input());
    if (operation.method().equals(HandlerType.GET)) {
      properties.forEach(property -> describe(property, parameters.addObject()));
    } else if (!properties.isEmpty()) {
      ObjectNode body =
          json.putObject("requestBody")
              .put("required", properties.stream().anyMatch(Property::mustBeGiven));
      content(body, schemas.ofInput(operation.input()));
    }
    ObjectNode responses = json.putObject("responses");
    ObjectNode success =
        responses
            .putObject(Integer.toString(operation.status().getCode()))
            .put("description", operation.status().getMessage());
    if (operation.output() == byte[].class) {
      success.putObject("content").putObject("*/*");
    } else {
      content(success, schemas.of(operation.output()));
    }
    content(
        responses.putObject("default").put("description", "What went wrong, and the way on"),
        schemas.of(Failures.Body.class));
    return json;
  }

  private void describe(Property property, ObjectNode parameter) {
    parameter
        .put("name", property.name())
        .put("in", "query")
        .put("required", property.mustBeGiven());
    property.description().ifPresent(text -> parameter.put("description", text));
    ObjectNode schema = schemas.of(property.type());
    parameter.set("schema", schema.has("anyOf") ? schema.at("/anyOf/0") : schema);
  }

  private static void content(ObjectNode message, ObjectNode schema) {
    message.putObject("content").putObject("application/json").set("schema", schema);
  }
}
