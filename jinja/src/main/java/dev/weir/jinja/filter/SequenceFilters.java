package dev.weir.jinja.filter;

import dev.weir.jinja.builtin.Arithmetic;
import dev.weir.jinja.builtin.Splitting;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.DictView;
import dev.weir.jinja.value.Generator;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Numbers;
import dev.weir.jinja.value.Operator;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.Sizes;
import dev.weir.jinja.value.Sorting;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Text;
import dev.weir.jinja.value.Tuple;
import dev.weir.jinja.value.Undefined;
import dev.weir.jinja.value.ValueSet;
import dev.weir.jinja.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The filters that read a whole sequence. Those that are generators in Jinja give one here. */
final class SequenceFilters {
  private final FilterContext context;

  SequenceFilters(FilterContext context) {
    this.context = context;
  }

  Object apply(String name, Object value, Arguments arguments) {
    return switch (name) {
      case "dictsort" ->
          sortItems(mapping(name, value), arguments.bind(name, "case_sensitive", "by", "reverse"));
      case "items" ->
          arguments.none(
              name,
              Generator.of(value instanceof Undefined ? List.of() : items(mapping(name, value))));
      case "reverse" -> arguments.none(name, reverse(value));
      case "map" -> Generator.of(map(orEmpty(value), arguments));
      case "select", "reject", "selectattr", "rejectattr" ->
          Generator.of(select(name, orEmpty(value), arguments));
      default -> ofList(name, Values.list(value), arguments);
    };
  }

  private Object ofList(String name, List<Object> elements, Arguments arguments) {
    return switch (name) {
      case "list" -> arguments.none(name, elements);
      case "join" -> {
        Parameters parameters = arguments.bind(name, "d", "attribute");
        yield Text.join(
            Values.str(parameters.get("d", "")),
            pluck(elements, parameters.optional("attribute"), null));
      }
      case "sort" -> sort(elements, arguments.bind(name, "reverse", "case_sensitive", "attribute"));
      case "unique" ->
          Generator.of(unique(elements, arguments.bind(name, "case_sensitive", "attribute")));
      case "min", "max" ->
          extreme(name, elements, arguments.bind(name, "case_sensitive", "attribute"));
      case "sum" -> sum(elements, arguments.bind(name, "attribute", "start"));
      case "groupby" ->
          group(elements, arguments.bind(name, "attribute", "default", "case_sensitive"));
      case "batch" -> Generator.of(batch(elements, arguments.bind(name, "linecount", "fill_with")));
      case "slice" -> Generator.of(slice(elements, arguments.bind(name, "slices", "fill_with")));
      default ->
          arguments.none(
              name,
              elements.isEmpty()
                  ? Filters.noItem(name)
                  : elements.get(ThreadLocalRandom.current().nextInt(elements.size())));
    };
  }

  static Dict mapping(String filter, Object value) {
    return Arguments.of(value).bind(filter, "value").dict("value");
  }

  private static List<Object> items(Dict dict) {
    return new DictView(dict, DictView.Part.ITEMS).elements();
  }

  private static List<Object> orEmpty(Object value) {
    return Values.truthy(value) ? Values.list(value) : List.of();
  }

  private static Object reverse(Object value) {
    if (value instanceof String text) {
      return Splitting.reverse(text);
    }
    List<Object> elements = Values.list(value);
    Collections.reverse(elements);
    return value instanceof Generator || value instanceof ValueSet
        ? elements
        : Generator.of(elements);
  }

  /** The part of each element that a path such as {@code 'owner.names.0'} leads to. */
  private List<Object> pluck(
      List<Object> elements, @Nullable Object path, @Nullable Object fallback) {
    List<Object> found = new ArrayList<>(elements);
    for (Object key : path == null ? List.of() : steps(path)) {
      for (int index = 0; index < found.size(); index++) {
        Object part = context.item(found.get(index), key);
        found.set(index, part instanceof Undefined && fallback != null ? fallback : part);
      }
    }
    return found;
  }

  private static List<Object> steps(Object path) {
    if (!(path instanceof String text)) {
      return List.of(path);
    }
    List<Object> steps = new ArrayList<>();
    for (String step : text.split("\\.", -1)) {
      Object index =
          step.isEmpty() || !Character.isDigit(step.charAt(0))
              ? null
              : Numbers.parseInteger(step, 10);
      steps.add(index == null || step.contains("_") ? step : index);
    }
    return steps;
  }

  /** What to compare the elements by: strings lose their case unless the call says otherwise. */
  private List<Object> keys(
      List<Object> elements,
      @Nullable Object path,
      @Nullable Object fallback,
      Parameters parameters) {
    List<Object> keys = pluck(elements, path, fallback);
    if (!parameters.flag("case_sensitive")) {
      for (int index = 0; index < keys.size(); index++) {
        if (keys.get(index) instanceof String text) {
          context.charge(text);
          keys.set(index, text.toLowerCase(Locale.ROOT));
        }
      }
    }
    return keys;
  }

  private List<Object> map(List<Object> elements, Arguments arguments) {
    if (arguments.positional().isEmpty()) {
      Parameters parameters = arguments.bind("map", "attribute", "default");
      return pluck(elements, parameters.get("attribute"), parameters.optional("default"));
    }
    String filter = Values.str(arguments.positional().get(0));
    List<Object> mapped = new ArrayList<>(elements.size());
    for (Object element : elements) {
      mapped.add(context.filter(filter, element, arguments.skip(1)));
    }
    return mapped;
  }

  private List<Object> select(String name, List<Object> elements, Arguments arguments) {
    List<Object> subjects = elements;
    Arguments test = arguments;
    if (name.endsWith("attr")) {
      if (arguments.positional().isEmpty()) {
        throw new TemplateException(name + " needs the name of an attribute");
      }
      subjects = pluck(elements, arguments.positional().get(0), null);
      test = arguments.skip(1);
    }
    List<Object> selected = new ArrayList<>();
    for (int index = 0; index < elements.size(); index++) {
      Object subject = subjects.get(index);
      boolean passes =
          test.positional().isEmpty()
              ? Values.truthy(subject)
              : context.test(Values.str(test.positional().get(0)), subject, test.skip(1));
      if (passes == name.startsWith("select")) {
        selected.add(elements.get(index));
      }
    }
    return selected;
  }

  private List<Object> sort(List<Object> elements, Parameters parameters) {
    Object attribute = parameters.get("attribute", None.NONE);
    List<?> paths =
        attribute instanceof String text ? Arrays.asList(text.split(",", -1)) : List.of(attribute);
    List<List<Object>> columns = new ArrayList<>();
    for (Object path : paths) {
      columns.add(keys(elements, path == None.NONE ? null : path, null, parameters));
    }
    // As members of lists, equal keys that have no order, such as two Nones, can be sorted.
    List<Object> keys = new ArrayList<>();
    for (int index = 0; index < elements.size(); index++) {
      List<Object> key = new ArrayList<>(columns.size());
      for (List<Object> column : columns) {
        key.add(column.get(index));
      }
      keys.add(key);
    }
    Sorting.sort(elements, keys, Sorting.Direction.of(parameters));
    return elements;
  }

  private List<Object> sortItems(Dict dict, Parameters parameters) {
    long part = List.of("key", "value").indexOf(parameters.text("by", "key"));
    if (part < 0) {
      throw new TemplateException("dictsort can only sort by 'key' or 'value'");
    }
    List<Object> items = items(dict);
    Sorting.sort(items, keys(items, part, null, parameters), Sorting.Direction.of(parameters));
    return items;
  }

  private List<Object> unique(List<Object> elements, Parameters parameters) {
    List<Object> keys = keys(elements, parameters.optional("attribute"), null, parameters);
    ValueSet seen = new ValueSet(List.of());
    List<Object> unique = new ArrayList<>();
    for (int index = 0; index < elements.size(); index++) {
      if (!seen.contains(keys.get(index))) {
        seen.add(keys.get(index));
        unique.add(elements.get(index));
      }
    }
    return unique;
  }

  private Object extreme(String name, List<Object> elements, Parameters parameters) {
    List<Object> keys = keys(elements, parameters.optional("attribute"), null, parameters);
    int best = 0;
    for (int index = 1; index < keys.size(); index++) {
      if (name.equals("min")
          ? Values.less(keys.get(index), keys.get(best))
          : Values.less(keys.get(best), keys.get(index))) {
        best = index;
      }
    }
    return elements.isEmpty() ? Filters.noItem("aggregated") : elements.get(best);
  }

  private Object sum(List<Object> elements, Parameters parameters) {
    Object total = parameters.get("start", 0L);
    for (Object element : pluck(elements, parameters.optional("attribute"), null)) {
      total = Arithmetic.apply(Operator.ADD, total, element);
      context.charge(total);
    }
    return total;
  }

  private List<Object> group(List<Object> elements, Parameters parameters) {
    Object path = parameters.get("attribute");
    Object fallback = parameters.optional("default");
    Sorting.sort(elements, keys(elements, path, fallback, parameters), Sorting.Direction.ASCENDING);
    List<Object> keys = keys(elements, path, fallback, parameters);
    List<Object> groupers = pluck(elements, path, fallback);
    List<Object> groups = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= elements.size(); end++) {
      if (end == elements.size() || !Values.equal(keys.get(start), keys.get(end))) {
        groups.add(
            new Tuple(
                List.of(groupers.get(start), new ArrayList<>(elements.subList(start, end))),
                List.of("grouper", "list")));
        start = end;
      }
    }
    return groups;
  }

  private static List<Object> batch(List<Object> elements, Parameters parameters) {
    int size = positive(parameters, "linecount");
    List<Object> batches = new ArrayList<>();
    for (int start = 0; start < elements.size(); start += size) {
      batches.add(
          filled(
              elements.subList(start, Math.min(start + size, elements.size())), size, parameters));
    }
    return batches;
  }

  private static List<Object> slice(List<Object> elements, Parameters parameters) {
    int count = positive(parameters, "slices");
    int least = elements.size() / count;
    List<Object> slices = new ArrayList<>();
    for (int start = 0; slices.size() < count; ) {
      int end = start + least + (slices.size() < elements.size() % count ? 1 : 0);
      slices.add(filled(elements.subList(start, end), least + 1, parameters));
      start = end;
    }
    return slices;
  }

  private static int positive(Parameters parameters, String name) {
    int count = Sizes.checkItems((double) parameters.integer(name));
    if (count == 0) {
      throw new TemplateException("'" + name + "' must be 1 or more");
    }
    return count;
  }

  private static List<Object> filled(List<Object> part, int size, Parameters parameters) {
    List<Object> filled = new ArrayList<>(part);
    Object fill = parameters.optional("fill_with");
    while (fill != null && filled.size() < size) {
      filled.add(fill);
    }
    return filled;
  }
}
