package dev.weir.server.api;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.Json;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.ParameterizedType;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.Temporal;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** JSON Schemas of records, as {@link Json} writes them. */
final class Schemas {
  private final ObjectNode named = Json.MAPPER.createObjectNode();
  private final Map<Class<?>, String> names = new HashMap<>();

  /** The schemas that others refer to. */
  ObjectNode named() {
    return named;
  }

  /** That of a body, in which whatever has a default may be left out. */
  ObjectNode ofInput(Class<?> record) {
    return object(record, Property::mustBeGiven).put("additionalProperties", false);
  }

  ObjectNode of(AnnotatedType annotated) {
    Class<?> type =
        (Class<?>)
            (annotated.getType() instanceof ParameterizedType generic
                ? generic.getRawType()
                : annotated.getType());
    AnnotatedType[] arguments =
        annotated instanceof AnnotatedParameterizedType generic
            ? generic.getAnnotatedActualTypeArguments()
            : new AnnotatedType[0];
    if (type == Optional.class) {
      return orNull(of(arguments[0]));
    }
    ObjectNode schema = of(type);
    if (Collection.class.isAssignableFrom(type)) {
      schema.set("items", of(arguments[0]));
    } else if (Map.class.isAssignableFrom(type)) {
      schema.set("additionalProperties", of(arguments[1]));
    }
    return annotated.isAnnotationPresent(Nullable.class) ? orNull(schema) : schema;
  }

  ObjectNode of(Class<?> type) {
    ObjectNode schema = named.objectNode();
    if (Stream.of(type.getMethods())
        .anyMatch(method -> method.isAnnotationPresent(JsonValue.class))) {
      return schema;
    }
    if (type.isRecord()) {
      return schema.put("$ref", "#/components/schemas/" + name(type));
    }
    typeOf(type).ifPresent(word -> schema.put("type", word));
    if (type.isEnum()) {
      words(type).forEach(schema.putArray("enum")::add);
    } else if (type == Instant.class) {
      schema.put("format", "date-time");
    } else if (type == long.class || type == Long.class) {
      schema.put("format", "int64");
    }
    return schema;
  }

  /** Empty where any JSON may stand. */
  static Optional<String> typeOf(Class<?> type) {
    if (type == String.class
        || type == Duration.class
        || type.isEnum()
        || Temporal.class.isAssignableFrom(type)) {
      return Optional.of("string");
    }
    if (Set.of(int.class, Integer.class, long.class, Long.class).contains(type)) {
      return Optional.of("integer");
    }
    if (type == double.class || Number.class.isAssignableFrom(type)) {
      return Optional.of("number");
    }
    if (type == boolean.class || type == Boolean.class) {
      return Optional.of("boolean");
    }
    if (Collection.class.isAssignableFrom(type)) {
      return Optional.of("array");
    }
    return Map.class.isAssignableFrom(type) ? Optional.of("object") : Optional.empty();
  }

  static List<String> words(Class<?> choices) {
    return Stream.of(choices.getEnumConstants())
        .map(choice -> ((Enum<?>) choice).name().toLowerCase(Locale.ROOT))
        .toList();
  }

  /**
   * A nested record is called after the one that it is in too, which tells most namesakes apart.
   */
  private String name(Class<?> record) {
    String name = names.get(record);
    if (name == null) {
      name =
          record
              .getName()
              .substring(record.getPackageName().length() + 1)
              .replace("$", "")
              .replace("Api", "");
      while (names.containsValue(name)) {
        name += "_";
      }
      names.put(record, name);
      named.set(name, object(record, property -> true));
    }
    return name;
  }

  private ObjectNode object(Class<?> record, Predicate<Property> required) {
    ObjectNode schema = named.objectNode().put("type", "object");
    ObjectNode properties = schema.putObject("properties");
    for (Property property : Property.of(record)) {
      ObjectNode own = of(property.type());
      property.description().ifPresent(text -> own.put("description", text));
      properties.set(property.name(), own);
      if (required.test(property)) {
        schema.withArrayProperty("required").add(property.name());
      }
    }
    return schema;
  }

  private ObjectNode orNull(ObjectNode schema) {
    ObjectNode either = named.objectNode();
    either.putArray("anyOf").add(schema).addObject().put("type", "null");
    return either;
  }
}
