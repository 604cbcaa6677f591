package dev.weir.project.result;

import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.JsonText;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.Text;
import dev.weir.jinja.value.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the {@code print_*} methods of agate's Table print. */
record TableText(ResultTable table) {
  private static final String MORE = "...";

  String print(String method, Arguments arguments) {
    return switch (method) {
      case "print_csv" -> arguments.none(method, csv());
      case "print_json" -> json(arguments.bind(method, "indent"));
      case "print_structure" -> arguments.none(method, structure());
      default ->
          grid(
              arguments.bind(
                  method,
                  "max_rows",
                  "max_columns",
                  "output",
                  "max_column_width",
                  "locale",
                  "max_precision"));
    };
  }

  String structure() {
    List<String> kinds = table.types().stream().map(DataType::typeName).toList();
    return layOut(
        List.of(new Strip("column", table.names(), true), new Strip("data_type", kinds, true)));
  }

  private String csv() {
    return Stream.concat(Stream.of(table.names()), table.elements().stream().map(Keyed::elements))
        .map(cells -> cells.stream().map(TableText::csvCell).collect(Collectors.joining(",")))
        .collect(Collectors.joining("\n"));
  }

  private static String csvCell(Object value) {
    String text = value == None.NONE ? "" : Values.str(value);
    boolean plain = text.chars().noneMatch(character -> ",\"\r\n".indexOf(character) >= 0);
    return plain ? text : '"' + text.replace("\"", "\"\"") + '"';
  }

  private String json(Parameters parameters) {
    Object rows = DataType.forJson(table.elements().stream().map(Keyed::dict).toList());
    return parameters.optional("indent") == null
        ? JsonText.dumps(rows)
        : JsonText.dumpsSorted(rows, Text.repeat(" ", parameters.integer("indent")));
  }

  /** One column as it is shown. */
  private record Strip(String title, List<String> cells, boolean toTheLeft) {
    int width() {
      return Math.max(title.length(), cells.stream().mapToInt(String::length).max().orElse(0));
    }

    String pad(String text, int width) {
      String space = " ".repeat(width - text.length());
      return toTheLeft ? text + space : space + text;
    }
  }

  private String grid(Parameters parameters) {
    int rows = Math.min(limit(parameters, "max_rows", 20), table.elements().size());
    int columns = Math.min(limit(parameters, "max_columns", 6), table.names().size());
    int width = Math.max(MORE.length(), limit(parameters, "max_column_width", 20));
    boolean rowsLeftOut = rows < table.elements().size();
    List<Strip> strips = new ArrayList<>();
    for (int index = 0; index < columns; index++) {
      List<Object> values = table.cells(index).subList(0, rows);
      int places = Math.min(limit(parameters, "max_precision", 3), decimalPlaces(values));
      List<String> cells = new ArrayList<>();
      values.forEach(value -> cells.add(shorten(cell(value, places), width)));
      if (rowsLeftOut) {
        cells.add(MORE);
      }
      String title = shorten(table.names().get(index), width);
      strips.add(new Strip(title, cells, table.types().get(index) == DataType.TEXT));
    }
    if (columns < table.names().size()) {
      strips.add(new Strip(MORE, Collections.nCopies(rows + (rowsLeftOut ? 1 : 0), MORE), true));
    }
    return layOut(strips);
  }

  /** None means no limit. */
  private static int limit(Parameters parameters, String name, int usual) {
    long limit =
        parameters.given(name) == None.NONE ? Long.MAX_VALUE : parameters.integer(name, usual);
    return (int) Math.max(0, Math.min(limit, Integer.MAX_VALUE));
  }

  private static int decimalPlaces(List<Object> values) {
    int places = 0;
    for (Object value : values) {
      if (value instanceof BigDecimal decimal) {
        places = Math.max(places, decimal.stripTrailingZeros().scale());
      }
    }
    return places;
  }

  private static String cell(Object value, int places) {
    if (value instanceof BigDecimal decimal) {
      BigDecimal rounded = decimal.setScale(places, RoundingMode.HALF_EVEN);
      return String.format(Locale.ROOT, "%,." + places + "f", rounded);
    }
    return value == None.NONE ? "" : Values.str(value).replace("\n", "↵");
  }

  private static String shorten(String text, int width) {
    return text.length() > width ? text.substring(0, width - MORE.length()) + MORE : text;
  }

  private static String layOut(List<Strip> strips) {
    List<StringBuilder> lines = new ArrayList<>();
    for (Strip strip : strips) {
      int width = strip.width();
      List<String> texts = new ArrayList<>(List.of(strip.title(), "-".repeat(width)));
      texts.addAll(strip.cells());
      for (int index = 0; index < texts.size(); index++) {
        if (index == lines.size()) {
          lines.add(new StringBuilder("|"));
        }
        lines.get(index).append(' ').append(strip.pad(texts.get(index), width)).append(" |");
      }
    }
    return String.join("\n", lines);
  }
}
