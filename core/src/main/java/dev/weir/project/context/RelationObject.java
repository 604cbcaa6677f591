package dev.weir.project.context;

import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.TemplateObject;
import dev.weir.jinja.value.Values;
import dev.weir.project.template.Namespace;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** dbt's Relation. It prints as {@code "database"."schema"."name"}. Immutable. */
public final class RelationObject implements TemplateObject {
  private static final String[] PARTS = {"database", "schema", "identifier"};
  private static final String CTE = "cte";

  private final List<Part> parts;
  private final Object type;

  private record Part(@Nullable String name, boolean included, boolean quoted) {
    static final Part ABSENT = new Part(null, true, true);

    Part named(Object value) {
      return new Part(value == None.NONE ? null : Values.str(value), included, quoted);
    }

    Part including(Object value) {
      return value == None.NONE ? this : new Part(name, Values.truthy(value), quoted);
    }

    Part quoting(Object value) {
      return value == None.NONE ? this : new Part(name, included, Values.truthy(value));
    }
  }

  private RelationObject(List<Part> parts, Object type) {
    this.parts = parts;
    this.type = type;
  }

  static RelationObject of(String database, RelationName name) {
    return new RelationObject(
        List.of(
            new Part(database, true, true),
            new Part(name.schema(), true, true),
            new Part(name.name(), true, true)),
        None.NONE);
  }

  /** The common table expression that stands for an ephemeral model. */
  public static RelationObject ephemeral(RelationName model) {
    boolean plain = model.name().chars().allMatch(Character::isUnicodeIdentifierPart);
    Part name = new Part("__dbt__cte__" + model.name(), true, !plain);
    return new RelationObject(List.of(Part.ABSENT, Part.ABSENT, name), CTE);
  }

  RelationName name() {
    return new RelationName(Values.str(part(1)), Values.str(part(2)));
  }

  @Override
  public String typeName() {
    return "DuckDBRelation";
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "database" -> part(0);
      case "schema" -> part(1);
      case "identifier", "name", "table" -> part(2);
      case "type" -> type;
      case "is_table", "is_view", "is_cte" -> name.equals("is_" + type);
      case "metadata" -> new Dict().put("type", typeName());
      case "get" -> Namespace.getter(this::attribute);
      case "render" -> (Callable) arguments -> arguments.none(name, str());
      case "include" -> changer(name, Part::including);
      case "quote" -> changer(name, Part::quoting);
      case "replace_path" -> changer(name, Part::named);
      case "without_identifier" ->
          (Callable)
              arguments ->
                  arguments.none(
                      name, changed(new Dict().put(PARTS[2], None.NONE), Part::named, type));
      case "incorporate" ->
          (Callable) arguments -> incorporate(arguments.bind(name, "path", "type"));
      default -> null;
    };
  }

  private Object part(int index) {
    return Values.from(parts.get(index).name());
  }

  private Callable changer(String method, BiFunction<Part, Object, Part> change) {
    return arguments -> {
      Parameters parameters = arguments.bind(method, PARTS);
      Dict given = new Dict();
      for (String part : PARTS) {
        if (parameters.given(part) != null) {
          given.put(part, parameters.get(part));
        }
      }
      return changed(given, change, type);
    };
  }

  private RelationObject incorporate(Parameters parameters) {
    Dict path = parameters.optional("path") == null ? new Dict() : parameters.dict("path");
    return changed(path, Part::named, parameters.get("type", type));
  }

  private RelationObject changed(
      Dict given, BiFunction<Part, Object, Part> change, Object newType) {
    List<Part> changed = new ArrayList<>();
    for (int index = 0; index < PARTS.length; index++) {
      Object value = given.get(PARTS[index]);
      changed.add(value == null ? parts.get(index) : change.apply(parts.get(index), value));
    }
    return new RelationObject(changed, newType);
  }

  /** Packages tell a relation from a string by asking whether it is a mapping. */
  @Override
  public Dict mapping() {
    Dict path = new Dict();
    for (int index = 0; index < PARTS.length; index++) {
      path.put(PARTS[index], part(index));
    }
    return new Dict().put("path", path).put("type", type);
  }

  @Override
  public String str() {
    StringJoiner text = new StringJoiner(".");
    for (Part part : parts) {
      String name = part.name();
      if (name != null && part.included()) {
        text.add(part.quoted() ? Sql.identifier(name) : name);
      }
    }
    return text.toString();
  }

  @Override
  public String repr() {
    return "<" + typeName() + " " + str() + ">";
  }

  @Override
  public String toString() {
    return str();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RelationObject that && str().equals(that.str());
  }

  @Override
  public int hashCode() {
    return str().hashCode();
  }
}
