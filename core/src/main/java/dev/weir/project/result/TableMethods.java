package dev.weir.project.result;

import dev.weir.jinja.builtin.Members;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Values;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The methods of agate's Table that make one table from another. */
record TableMethods(ResultTable table) {
  @Nullable Callable find(String name) {
    return switch (name) {
      case "select" -> call -> select(places(call.only(name, "key")));
      case "exclude" -> call -> exclude(places(call.only(name, "key")));
      case "rename" -> call -> rename(call.bind(name, "column_names").get("column_names"));
      case "limit" -> call -> limit(call.bind(name, "start_or_stop", "stop", "step"));
      case "order_by" -> call -> orderBy(call.bind(name, "key", "reverse"));
      case "distinct" -> call -> distinct(call.bind(name, "key").optional("key"));
      case "group_by" -> call -> groupBy(call.bind(name, "key", "key_name").get("key"));
      case "where" -> call -> table.withRows(passing(call.only(name, "test")).toList());
      case "find" -> call -> Values.from(passing(call.only(name, "test")).findFirst().orElse(null));
      default -> null;
    };
  }

  static int compareNullsLast(Object left, Object right) {
    if (left == None.NONE || right == None.NONE) {
      return Boolean.compare(left == None.NONE, right == None.NONE);
    }
    return Values.less(left, right) ? -1 : Values.less(right, left) ? 1 : 0;
  }

  private List<Integer> places(Object key) {
    List<?> several = Values.sequence(key);
    return (several == null ? List.of(key) : several).stream().map(table::indexOf).toList();
  }

  private List<Integer> allPlaces() {
    return IntStream.range(0, table.names().size()).boxed().toList();
  }

  private ResultTable select(List<Integer> places) {
    return table.project(places, ResultTable.pick(table.names(), places));
  }

  private ResultTable exclude(List<Integer> places) {
    return select(allPlaces().stream().filter(place -> !places.contains(place)).toList());
  }

  private ResultTable rename(Object given) {
    List<String> names =
        given instanceof Dict changes
            ? table.names().stream()
                .map(name -> Values.str(Objects.requireNonNullElse(changes.get(name), name)))
                .toList()
            : Values.list(given).stream().map(Values::str).toList();
    if (names.size() != table.names().size()) {
      throw new TemplateException("rename() needs " + table.names().size() + " column names.");
    }
    return table.project(allPlaces(), names);
  }

  private ResultTable limit(Parameters parameters) {
    Object first = parameters.get("start_or_stop", None.NONE);
    Object stop = parameters.get("stop", None.NONE);
    Object step = parameters.get("step", None.NONE);
    Object kept =
        stop == None.NONE && step == None.NONE
            ? Members.slice(table, None.NONE, first, step)
            : Members.slice(table, first, stop, step);
    return table.withRows(Values.list(kept).stream().map(Keyed.class::cast).toList());
  }

  private ResultTable orderBy(Parameters parameters) {
    Comparator<Keyed> order =
        places(parameters.get("key")).stream()
            .map(TableMethods::byColumn)
            .reduce(Comparator::thenComparing)
            .orElseThrow(() -> new TemplateException("order_by() needs a column."));
    Comparator<Keyed> directed = parameters.flag("reverse") ? order.reversed() : order;
    return table.withRows(table.elements().stream().sorted(directed).toList());
  }

  private static Comparator<Keyed> byColumn(int place) {
    return Comparator.comparing(row -> row.elements().get(place), TableMethods::compareNullsLast);
  }

  private ResultTable distinct(@Nullable Object key) {
    Collection<List<Keyed>> groups = groups(key == null ? allPlaces() : places(key)).values();
    return table.withRows(groups.stream().map(rows -> rows.get(0)).toList());
  }

  private Keyed groupBy(Object key) {
    Map<List<Object>, List<Keyed>> groups = groups(List.of(table.indexOf(key)));
    return Keyed.sequence(
        groups.keySet().stream().map(cells -> cells.get(0)).toList(),
        groups.values().stream().map(table::withRows).toList());
  }

  private Map<List<Object>, List<Keyed>> groups(List<Integer> places) {
    return table.elements().stream()
        .collect(
            Collectors.groupingBy(
                row -> ResultTable.<Object>pick(row.elements(), places),
                LinkedHashMap::new,
                Collectors.toList()));
  }

  private Stream<Keyed> passing(Object test) {
    Callable callable = Values.callable(test);
    return table.elements().stream().filter(row -> Values.truthy(callable.call(Arguments.of(row))));
  }
}
