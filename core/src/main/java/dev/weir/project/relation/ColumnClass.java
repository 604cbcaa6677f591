package dev.weir.project.relation;

import dev.weir.base.EngineKind;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.Values;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** dbt's {@code api.Column}. Each column has these methods too. */
public record ColumnClass(EngineKind engine) implements Callable {
  @Override
  public Object call(Arguments arguments) {
    Parameters parameters =
        arguments.bind(
            "Column", "column", "dtype", "char_size", "numeric_precision", "numeric_scale");
    return new ColumnObject(
        Values.str(parameters.get("column")),
        Values.str(parameters.get("dtype")),
        parameters.get("char_size", None.NONE),
        parameters.get("numeric_precision", None.NONE),
        parameters.get("numeric_scale", None.NONE),
        engine);
  }

  @Override
  public @Nullable Callable attribute(String name) {
    return switch (name) {
      case "translate_type" -> call -> translate(Values.str(call.only(name, "dtype")));
      case "string_type" -> call -> stringType(call.only(name, "size"));
      case "numeric_type" ->
          call -> {
            Parameters given = call.bind(name, "dtype", "precision", "scale");
            return numericType(given.text("dtype"), given.get("precision"), given.get("scale"));
          };
      case "create" ->
          call -> {
            Parameters given = call.bind(name, "name", "label_or_dtype");
            return ColumnObject.of(
                given.text("name"), translate(given.text("label_or_dtype")), engine);
          };
      case "from_description" -> call -> described(call.bind(name, "name", "raw_data_type"));
      default -> null;
    };
  }

  private String translate(String label) {
    return engine == EngineKind.DUCKDB && label.equalsIgnoreCase("string") ? "TEXT" : label;
  }

  String stringType(Object size) {
    return engine == EngineKind.SPARK ? "string" : "character varying(" + Values.str(size) + ")";
  }

  static String numericType(String type, Object precision, Object scale) {
    return precision == None.NONE || scale == None.NONE
        ? type
        : type + "(" + Values.str(precision) + "," + Values.str(scale) + ")";
  }

  /** One number in brackets is a length; two are a precision and a scale. */
  private ColumnObject described(Parameters parameters) {
    String name = parameters.text("name");
    String written = parameters.text("raw_data_type");
    Matcher sized =
        Pattern.compile("([^(]+)\\( *(\\d{1,9}) *(?:, *(\\d{1,9}) *)?\\)").matcher(written);
    if (!sized.matches()) {
      return ColumnObject.of(name, written, engine);
    }
    Long first = Long.valueOf(sized.group(2));
    return sized.group(3) == null
        ? new ColumnObject(name, sized.group(1), first, None.NONE, None.NONE, engine)
        : new ColumnObject(
            name, sized.group(1), None.NONE, first, Long.valueOf(sized.group(3)), engine);
  }
}
