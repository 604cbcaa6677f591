package dev.weir.server.api;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.ErrorCode;
import dev.weir.base.Json;
import dev.weir.base.Problem;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.lang.reflect.AnnotatedParameterizedType;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a query string or a JSON body into a record, and refuses what the record does not have. */
final class Inputs {
  private static final ObjectMapper READER =
      Json.MAPPER
          .copy()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT);

  private Inputs() {}

  static <T> T read(Context request, Class<T> type) {
    List<Property> properties = Property.of(type);
    ObjectNode given =
        request.method().equals(HandlerType.POST) ? body(request) : query(request, properties);
    List<String> names = properties.stream().map(Property::name).toList();
    for (Map.Entry<String, JsonNode> entry : given.properties()) {
      if (!names.contains(entry.getKey())) {
        throw Problem.of(
                ErrorCode.INVALID_ARGUMENT, "%s takes no '%s'.", request.path(), entry.getKey())
            .withHint(
                names.isEmpty()
                    ? "It takes nothing."
                    : "It takes: " + String.join(", ", names) + ".")
            .suggesting(entry.getKey(), names)
            .toException();
      }
    }
    properties.forEach(property -> complete(given, property));
    try {
      return READER.treeToValue(given, type);
    } catch (JsonProcessingException failure) {
      throw mismatch(failure).toException(failure);
    }
  }

  private static void complete(ObjectNode given, Property property) {
    String name = property.name();
    if (given.hasNonNull(name)) {
      boolean takesNull =
          property.type() instanceof AnnotatedParameterizedType generic
              && Stream.of(generic.getAnnotatedActualTypeArguments())
                  .anyMatch(part -> part.isAnnotationPresent(Nullable.class));
      if (!takesNull && given.get(name).valueStream().anyMatch(JsonNode::isNull)) {
        throw Problem.of(ErrorCode.INVALID_ARGUMENT, "'%s' cannot have a null in it.", name)
            .toException();
      }
    } else if (property.mustBeGiven()) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "'%s' is missing.", name).toException();
    } else if (property.is(Collection.class)) {
      given.putArray(name);
    } else if (property.is(Map.class)) {
      given.putObject(name);
    }
  }

  /** A list is given with commas, or by repeating its name. */
  private static ObjectNode query(Context request, List<Property> properties) {
    ObjectNode given = READER.createObjectNode();
    request
        .queryParamMap()
        .forEach(
            (name, values) -> {
              if (properties.stream()
                  .anyMatch(each -> each.name().equals(name) && each.is(Collection.class))) {
                values.stream()
                    .flatMap(value -> Stream.of(value.split(",", -1)))
                    .filter(value -> !value.isEmpty())
                    .forEach(given.putArray(name)::add);
              } else {
                values.stream()
                    .filter(value -> !value.isEmpty())
                    .forEach(value -> given.put(name, value));
              }
            });
    return given;
  }

  private static ObjectNode body(Context request) {
    String text = new String(request.bodyAsBytes(), StandardCharsets.UTF_8);
    try {
      if (READER.readTree(text.isBlank() ? "{}" : text) instanceof ObjectNode object) {
        return object;
      }
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "The body must be a JSON object.").toException();
    } catch (JsonProcessingException failure) {
      throw Problem.of(
              ErrorCode.INVALID_ARGUMENT, "The body is not JSON: %s", failure.getOriginalMessage())
          .toException(failure);
    }
  }

  private static Problem mismatch(JsonProcessingException failure) {
    String name =
        failure instanceof JsonMappingException placed && !placed.getPath().isEmpty()
            ? placed.getPath().get(0).getFieldName()
            : "a value";
    Class<?> wanted =
        failure instanceof MismatchedInputException typed ? typed.getTargetType() : null;
    return Problem.of(
            ErrorCode.INVALID_ARGUMENT,
            "'%s' takes %s.",
            name,
            wanted == null ? "something else" : expected(wanted))
        .withHint("/api/openapi.json describes every operation.");
  }

  private static String expected(Class<?> type) {
    if (type.isEnum()) {
      return "one of " + String.join(", ", Schemas.words(type));
    }
    return switch (Schemas.typeOf(type).orElse("")) {
      case "integer" -> "a whole number";
      case "boolean" -> "true or false";
      case "array" -> "a list";
      case "object" -> "an object";
      default -> type == Instant.class ? "a time such as 2026-03-01T06:00:00Z" : "text";
    };
  }
}
