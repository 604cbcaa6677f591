package dev.weir.load.records;

import dev.weir.base.Json;
import dev.weir.base.Sql;
import dev.weir.load.rows.DeliveredNames;
import dev.weir.load.source.Field;
import dev.weir.load.source.Field.Form;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How the values of one type travel from Java to the engine: as text, and nested ones as JSON in
 * which every leaf is a string, so that no parser rounds them.
 *
 * @param type the engine's type
 * @param carrier the type with text at every leaf
 * @param plain gives a string, or lists and maps of strings; may throw {@link UnreadableRecord}
 */
public record Carriage(String type, Form form, String carrier, Function<Object, Object> plain) {
  private static final String TEXT = "VARCHAR";

  /** A named part of a record, and the way to get its value from the record. */
  public record Member(String name, Carriage carriage, Function<Object, @Nullable Object> getter) {
    public @Nullable String text(Object record) {
      Object value = plain(record);
      return value == null || value instanceof String ? (String) value : Json.write(value);
    }

    /** The column, given an expression for its {@link #text}. */
    public Field field(String text) {
      if (carriage.form != Form.TYPED) {
        return new Field(name, text, carriage.type, carriage.form);
      }
      String carried = carriage.carrier.equals(TEXT) ? text : text + "::json::" + carriage.carrier;
      return Field.typed(name, "cast(" + carried + " as " + carriage.type + ")", carriage.type);
    }

    private @Nullable Object plain(Object record) {
      try {
        return carriage.plainOrNull(getter.apply(record));
      } catch (UnreadableRecord unfit) {
        throw new UnreadableRecord("column '" + name + "': " + unfit.reason());
      }
    }
  }

  /** A single value whose text the engine's cast reads exactly. */
  public static Carriage leaf(String type, Function<Object, String> text) {
    return leaf(type, Form.TYPED, text);
  }

  public static Carriage leaf(String type, Form form, Function<Object, String> text) {
    return new Carriage(type, form, TEXT, text::apply);
  }

  /** A list, from any {@link Iterable}. */
  public static Carriage list(Carriage element) {
    return new Carriage(
        element.nestedType() + "[]",
        Form.TYPED,
        element.carrier + "[]",
        values -> {
          List<@Nullable Object> items = new ArrayList<>();
          ((Iterable<?>) values).forEach(value -> items.add(element.plainOrNull(value)));
          return items;
        });
  }

  /** A map with text for keys, from any {@link Map}. Its entries are sorted. */
  public static Carriage map(Carriage value) {
    return new Carriage(
        "MAP(VARCHAR, " + value.nestedType() + ")",
        Form.TYPED,
        "MAP(VARCHAR, " + value.carrier + ")",
        values -> {
          Map<String, @Nullable Object> entries = new TreeMap<>();
          ((Map<?, ?>) values)
              .forEach((key, item) -> entries.put(key.toString(), value.plainOrNull(item)));
          return entries;
        });
  }

  /** A struct, or JSON where the engine has none: for no members, or names that differ by case. */
  public static Carriage struct(List<Member> members) {
    Function<Object, Object> plain =
        record -> {
          Map<String, @Nullable Object> entries = new LinkedHashMap<>();
          members.forEach(member -> entries.put(member.name(), member.plain(record)));
          return entries;
        };
    long names =
        members.stream().map(member -> DeliveredNames.fold(member.name())).distinct().count();
    if (members.isEmpty() || names < members.size()) {
      return leaf("JSON", record -> Json.write(plain.apply(record)));
    }
    return new Carriage(
        structOf(members, Carriage::nestedType),
        Form.TYPED,
        structOf(members, Carriage::carrier),
        plain);
  }

  /** The same, for values that a step must first bring into shape. */
  public Carriage after(Function<Object, Object> step) {
    return new Carriage(type, form, carrier, plain.compose(step));
  }

  private static String structOf(List<Member> members, Function<Carriage, String> type) {
    return members.stream()
        .map(member -> Sql.identifier(member.name()) + " " + type.apply(member.carriage()))
        .collect(Collectors.joining(", ", "STRUCT(", ")"));
  }

  /** A load checks and infers whole columns only, so inside one such a value stays text. */
  private String nestedType() {
    return form == Form.TYPED ? type : TEXT;
  }

  private @Nullable Object plainOrNull(@Nullable Object value) {
    return value == null ? null : plain.apply(value);
  }
}
