package dev.weir.project.result;

import dev.weir.jinja.Globals;
import dev.weir.jinja.builtin.Members;
import dev.weir.jinja.library.Library;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.TemplateObject;
import dev.weir.jinja.value.Tuple;
import dev.weir.jinja.value.Values;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** agate's Table. Immutable. */
public final class ResultTable implements TemplateObject {
  private final List<String> names;
  private final List<DataType> types;
  private final List<Keyed> rows;
  private final Consumer<String> output;

  ResultTable(List<String> names, List<DataType> types, List<Keyed> rows, Consumer<String> output) {
    this.names = names;
    this.types = types;
    this.rows = rows;
    this.output = output;
  }

  /**
   * The table that dbt makes of a query's rows.
   *
   * @param output takes what the {@code print_*} methods print
   */
  public static ResultTable of(
      List<String> names, List<List<@Nullable Object>> values, Consumer<String> output) {
    List<DataType> types = new ArrayList<>();
    while (types.size() < names.size()) {
      int index = types.size();
      types.add(
          values.stream()
              .filter(row -> row.get(index) != null)
              .findFirst()
              .map(row -> DataType.of(row.get(index)))
              .orElse(DataType.of(null)));
    }
    List<Keyed> rows = new ArrayList<>();
    for (List<@Nullable Object> row : values) {
      List<Object> cells = new ArrayList<>(names.size());
      types.forEach(type -> cells.add(type.convert(row.get(cells.size()))));
      rows.add(Keyed.row(names, cells));
    }
    return new ResultTable(names, types, rows, output);
  }

  /** The rows as a list of tuples, which is a stored result's {@code data}. */
  public List<Object> matrix() {
    return rows.stream()
        .map(row -> new Tuple(row.elements()))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /** The SQL type that {@code adapter.convert_type} gives for a column. */
  public String sqlType(Object column) {
    return types.get(indexOf(column)).sql();
  }

  List<String> names() {
    return names;
  }

  List<DataType> types() {
    return types;
  }

  int indexOf(Object column) {
    int index =
        column instanceof String name ? names.indexOf(name) : Members.index(column, names.size());
    if (index < 0) {
      throw new TemplateException(
          "The result has no column " + Values.repr(column) + ". It has " + names + ".");
    }
    return index;
  }

  ResultTable withRows(List<Keyed> others) {
    return new ResultTable(names, types, others, output);
  }

  /** The columns at some places, under new names. */
  ResultTable project(List<Integer> places, List<String> newNames) {
    List<Keyed> cut =
        rows.stream().map(row -> Keyed.row(newNames, pick(row.elements(), places))).toList();
    return new ResultTable(newNames, pick(types, places), cut, output);
  }

  static <T> List<T> pick(List<? extends T> values, List<Integer> places) {
    return places.stream().<T>map(values::get).toList();
  }

  @Override
  public String typeName() {
    return "Table";
  }

  @Override
  public List<Keyed> elements() {
    return rows;
  }

  @Override
  public @Nullable Object item(Object key) {
    return Keyed.sequence(List.of(), rows).item(key);
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "rows" -> Keyed.sequence(List.of(), rows);
      case "columns" ->
          Keyed.sequence(names, IntStream.range(0, names.size()).mapToObj(this::column).toList());
      case "column_names" -> new Tuple(names);
      case "column_types" -> new Tuple(types);
      case "row_names" -> None.NONE;
      case "print_table", "print_csv", "print_json", "print_structure" ->
          (Callable)
              arguments -> {
                output.accept(new TableText(this).print(name, arguments));
                return None.NONE;
              };
      default -> new TableMethods(this).find(name);
    };
  }

  /** A view of the rows, so that {@code table.columns[0][index]} in a loop costs no copy. */
  List<Object> cells(int column) {
    return new AbstractList<>() {
      @Override
      public Object get(int index) {
        return rows.get(index).elements().get(column);
      }

      @Override
      public int size() {
        return rows.size();
      }
    };
  }

  private Keyed column(int index) {
    List<Object> cells = cells(index);
    Globals extras =
        name ->
            switch (name) {
              case "name" -> names.get(index);
              case "index" -> (long) index;
              case "data_type" -> types.get(index);
              case "values_distinct" -> tuple(name, () -> Values.list(Library.set(cells)));
              case "values_without_nulls" -> tuple(name, () -> withoutNulls(cells));
              case "values_sorted" -> tuple(name, () -> sorted(cells));
              case "values_without_nulls_sorted" -> tuple(name, () -> sorted(withoutNulls(cells)));
              default -> null;
            };
    return new Keyed("Column", List.of(), cells, extras);
  }

  private static Callable tuple(String method, Supplier<List<Object>> values) {
    return arguments -> arguments.none(method, new Tuple(values.get()));
  }

  private static List<Object> withoutNulls(List<Object> cells) {
    return cells.stream().filter(cell -> cell != None.NONE).toList();
  }

  private static List<Object> sorted(List<Object> cells) {
    return cells.stream().sorted(TableMethods::compareNullsLast).toList();
  }

  @Override
  public String str() {
    return new TableText(this).structure() + "\n";
  }
}
