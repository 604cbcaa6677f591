package dev.weir.server.api;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A component of a record, as JSON has it. */
record Property(RecordComponent component) {
  static List<Property> of(Class<?> record) {
    return Stream.of(record.getRecordComponents())
        .filter(component -> !component.getAccessor().isAnnotationPresent(JsonIgnore.class))
        .map(Property::new)
        .toList();
  }

  String name() {
    return PropertyNamingStrategies.SnakeCaseStrategy.INSTANCE.translate(component.getName());
  }

  AnnotatedType type() {
    return component.getAnnotatedType();
  }

  boolean is(Class<?> kind) {
    return kind.isAssignableFrom(component.getType());
  }

  /** In an input, a collection that is left out is empty, and a truth value false. */
  boolean mustBeGiven() {
    return !type().isAnnotationPresent(Nullable.class)
        && !is(Collection.class)
        && !is(Map.class)
        && !is(boolean.class);
  }

  Optional<String> description() {
    return Optional.ofNullable(component.getAccessor().getAnnotation(JsonPropertyDescription.class))
        .map(JsonPropertyDescription::value);
  }
}
