package dev.weir.jinja.value;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What {@code keys()}, {@code values()} and {@code items()} give: a view that follows its dict. */
public final class DictView extends Aggregate {
  /** Which part of each item the view shows. */
  public enum Part {
    KEYS,
    VALUES,
    ITEMS
  }

  private final Dict dict;
  private final Part part;

  public DictView(Dict dict, Part part) {
    this.dict = dict;
    this.part = part;
  }

  Dict dict() {
    return dict;
  }

  Part part() {
    return part;
  }

  @Override
  public List<Object> elements() {
    if (part == Part.KEYS) {
      return dict.keys();
    }
    List<Object> elements = new ArrayList<>(dict.size());
    for (Map.Entry<Object, Object> entry : dict.entries()) {
      elements.add(
          part == Part.VALUES ? entry.getValue() : Tuple.of(entry.getKey(), entry.getValue()));
    }
    return elements;
  }

  @Override
  public Integer length() {
    return dict.size();
  }

  @Override
  public String typeName() {
    return "dict_" + part.name().toLowerCase(Locale.ROOT);
  }

  @Override
  String opening() {
    return typeName() + "([";
  }

  @Override
  String closing() {
    return "])";
  }
}
