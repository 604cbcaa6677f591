package dev.weir.project.result;

import dev.weir.jinja.Globals;
import dev.weir.jinja.builtin.Members;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.TemplateObject;
import dev.weir.jinja.value.Tuple;
import dev.weir.jinja.value.Values;
import dev.weir.project.template.Namespace;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * agate's MappedSequence: values that are reached by place or by key. Rows and columns are such
 * sequences too. Immutable.
 */
final class Keyed implements TemplateObject {
  private static final int SHOWN = 5;

  private final String typeName;
  private final List<?> keys;
  private final List<?> values;
  private final Globals extras;

  /**
   * @param keys one for each value, or none at all
   * @param extras the attributes that this kind of sequence adds
   */
  Keyed(String typeName, List<?> keys, List<?> values, Globals extras) {
    this.typeName = typeName;
    this.keys = keys;
    this.values = values;
    this.extras = extras;
  }

  static Keyed sequence(List<?> keys, List<?> values) {
    return new Keyed("MappedSequence", keys, values, Globals.EMPTY);
  }

  static Keyed row(List<String> names, List<Object> values) {
    return new Keyed("Row", names, values, Globals.EMPTY);
  }

  @Override
  public String typeName() {
    return typeName;
  }

  @Override
  public List<?> elements() {
    return values;
  }

  @Override
  public @Nullable Object item(Object key) {
    int index = key instanceof Long ? Members.index(key, values.size()) : keys.indexOf(key);
    return index < 0 ? null : values.get(index);
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "values" -> (Callable) call -> call.none(name, new Tuple(values));
      case "keys" ->
          (Callable) call -> call.none(name, keys.isEmpty() ? None.NONE : new Tuple(keys));
      case "items" -> (Callable) call -> call.none(name, items());
      case "dict" -> (Callable) call -> call.none(name, dict());
      case "get" -> Namespace.getter(dict()::get);
      default -> extras.resolve(name);
    };
  }

  private Tuple items() {
    return new Tuple(
        IntStream.range(0, keys.size())
            .mapToObj(index -> Tuple.of(keys.get(index), values.get(index)))
            .toList());
  }

  Dict dict() {
    Dict dict = new Dict();
    for (int index = 0; index < keys.size(); index++) {
      dict.put(keys.get(index), values.get(index));
    }
    return dict;
  }

  @Override
  public String repr() {
    String sample =
        values.stream().limit(SHOWN).map(Values::repr).collect(Collectors.joining(", "));
    return "<agate." + typeName + ": (" + sample + (values.size() > SHOWN ? ", ...)>" : ")>");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Keyed that && Values.equal(values, that.values);
  }

  @Override
  public int hashCode() {
    return values.size();
  }
}
