package dev.weir.jinja.value;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Deep copies between template values and plain Java data. */
final class Conversion extends Walk {
  Object toTemplate(@Nullable Object plain, UnaryOperator<Object> others, int depth) {
    visit(depth);
    if (plain == null) {
      return None.NONE;
    } else if (plain instanceof String
        || plain instanceof Boolean
        || plain instanceof Double
        || plain instanceof BigDecimal
        || plain instanceof None
        || plain instanceof TemplateObject) {
      return plain;
    } else if (plain instanceof BigInteger integer) {
      return Numbers.narrow(integer);
    } else if (plain instanceof Float single) {
      return single.doubleValue();
    } else if (plain instanceof Number number) {
      return number.longValue();
    } else if (plain instanceof Collection<?> collection) {
      List<Object> list = new ArrayList<>(collection.size());
      for (Object element : collection) {
        list.add(toTemplate(element, others, depth + 1));
      }
      return list;
    } else if (plain instanceof Map<?, ?> map) {
      return toDict(map.entrySet(), others, depth + 1);
    } else if (plain instanceof Dict dict) {
      return toDict(dict.entries(), others, depth + 1);
    }
    return others.apply(plain);
  }

  private Dict toDict(
      Collection<? extends Map.Entry<?, ?>> entries, UnaryOperator<Object> others, int depth) {
    Dict dict = new Dict();
    for (Map.Entry<?, ?> entry : entries) {
      dict.put(
          toTemplate(entry.getKey(), others, depth), toTemplate(entry.getValue(), others, depth));
    }
    return dict;
  }

  @Nullable Object toJava(Object value, int depth) {
    visit(depth);
    if (value instanceof None || value instanceof Undefined) {
      return null;
    } else if (value instanceof Dict dict) {
      Map<String, @Nullable Object> map = new LinkedHashMap<>();
      for (Map.Entry<Object, Object> entry : dict.entries()) {
        map.put(Values.str(entry.getKey()), toJava(entry.getValue(), depth + 1));
      }
      return map;
    } else if (value instanceof List
        || value instanceof Aggregate
        || value instanceof Range
        || value instanceof Generator) {
      List<@Nullable Object> list = new ArrayList<>();
      for (Object element : Values.list(value)) {
        list.add(toJava(element, depth + 1));
      }
      return list;
    }
    return value;
  }
}
