package dev.weir.engine.types;

import dev.weir.base.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A DuckDB type, taken apart as far as Iceberg can nest. */
public sealed interface DuckType {
  /** The type as it is written in a cast. */
  String sql();

  /** The same nesting, with other types at its ends. Fixed arrays become lists. */
  DuckType withLeaves(UnaryOperator<Leaf> change);

  boolean hasLeaf(Predicate<Leaf> test);

  /** The type of a list's items, a map's values or a struct's field, and otherwise this one. */
  default DuckType part(String name) {
    if (this instanceof StructOf struct) {
      return struct.fields().stream()
          .filter(field -> field.name().equalsIgnoreCase(name))
          .map(Field::type)
          .findFirst()
          .orElse(this);
    }
    return this instanceof ListOf list
        ? list.element()
        : this instanceof MapOf map ? map.value() : this;
  }

  /** Reads a type as DuckDB prints it. */
  static DuckType parse(String text) {
    return new DuckTypeParser(text).read();
  }

  /** Any type but a list, a map or a struct with fields. */
  record Leaf(String sql) implements DuckType {
    public static final Leaf NULL = new Leaf("\"NULL\"");
    public static final Leaf VARCHAR = new Leaf("VARCHAR");

    /** The type's name without its arguments, such as {@code DECIMAL}. */
    public String family() {
      int bracket = sql.indexOf('(');
      return bracket < 0 ? sql : sql.substring(0, bracket);
    }

    public boolean isFloating() {
      return sql.equals("FLOAT") || sql.equals("DOUBLE");
    }

    public boolean isWhole() {
      return family().endsWith("INT") || family().endsWith("INTEGER") || sql.equals("BIGNUM");
    }

    @Override
    public DuckType withLeaves(UnaryOperator<Leaf> change) {
      return change.apply(this);
    }

    @Override
    public boolean hasLeaf(Predicate<Leaf> test) {
      return test.test(this);
    }
  }

  /**
   * @param length of a fixed array; empty for a list
   */
  record ListOf(DuckType element, String length) implements DuckType {
    @Override
    public String sql() {
      return element.sql() + "[" + length + "]";
    }

    @Override
    public DuckType withLeaves(UnaryOperator<Leaf> change) {
      return new ListOf(element.withLeaves(change), "");
    }

    @Override
    public boolean hasLeaf(Predicate<Leaf> test) {
      return element.hasLeaf(test);
    }
  }

  record MapOf(DuckType key, DuckType value) implements DuckType {
    @Override
    public String sql() {
      return "MAP(" + key.sql() + ", " + value.sql() + ")";
    }

    @Override
    public DuckType withLeaves(UnaryOperator<Leaf> change) {
      return new MapOf(key.withLeaves(change), value.withLeaves(change));
    }

    @Override
    public boolean hasLeaf(Predicate<Leaf> test) {
      return key.hasLeaf(test) || value.hasLeaf(test);
    }
  }

  record Field(String name, DuckType type) {}

  record StructOf(List<Field> fields) implements DuckType {
    @Override
    public String sql() {
      List<String> parts = new ArrayList<>();
      for (Field field : fields) {
        parts.add(Sql.identifier(field.name()) + " " + field.type().sql());
      }
      return "STRUCT(" + String.join(", ", parts) + ")";
    }

    @Override
    public DuckType withLeaves(UnaryOperator<Leaf> change) {
      return new StructOf(
          fields.stream()
              .map(field -> new Field(field.name(), field.type().withLeaves(change)))
              .toList());
    }

    @Override
    public boolean hasLeaf(Predicate<Leaf> test) {
      return fields.stream().anyMatch(field -> field.type().hasLeaf(test));
    }
  }
}
