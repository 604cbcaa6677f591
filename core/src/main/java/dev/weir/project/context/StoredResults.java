package dev.weir.project.context;

import dev.weir.base.Event;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.TemplateObject;
import dev.weir.jinja.value.Values;
import dev.weir.project.result.ResultTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The results of one rendering's statements, by the names that the template gave them. */
final class StoredResults {
  private final Map<String, Dict> results = new HashMap<>();
  private final Event.Listener listener;

  /** dbt's AdapterResponse. It prints as its message. */
  record Response(Object message, Object code, Object rowsAffected) implements TemplateObject {
    /** All that dbt-duckdb ever says of a statement. */
    static final Response OK = new Response("OK", None.NONE, None.NONE);

    @Override
    public String typeName() {
      return "AdapterResponse";
    }

    @Override
    public @Nullable Object attribute(String name) {
      return switch (name) {
        case "_message" -> message;
        case "code" -> code;
        case "rows_affected" -> rowsAffected;
        default -> null;
      };
    }

    @Override
    public String str() {
      return Values.str(message);
    }
  }

  StoredResults(Event.Listener listener) {
    this.listener = listener;
  }

  ResultTable table(Warehouse.Result result) {
    List<String> names = result.fields().stream().map(Warehouse.Field::name).toList();
    return ResultTable.of(names, result.rows(), text -> listener.on(new Event.Note(text)));
  }

  Object load(Arguments arguments) {
    Dict result = results.get(Values.str(arguments.only("load_result", "name")));
    return result == null ? None.NONE : result;
  }

  Object store(Arguments arguments) {
    Parameters parameters = arguments.bind("store_result", "name", "response", "agate_table");
    return keep(parameters, parameters.get("response"));
  }

  Object storeRaw(Arguments arguments) {
    Parameters parameters =
        arguments.bind(
            "store_raw_result", "name", "message", "code", "rows_affected", "agate_table");
    return keep(
        parameters,
        new Response(
            parameters.get("message", ""),
            parameters.get("code", None.NONE),
            parameters.get("rows_affected", None.NONE)));
  }

  private String keep(Parameters parameters, Object response) {
    ResultTable table =
        parameters.optional("agate_table") == null
            ? table(Warehouse.Result.EMPTY)
            : parameters.get("agate_table", ResultTable.class, "a query's result");
    results.put(
        Values.str(parameters.get("name")),
        new Dict().put("response", response).put("data", table.matrix()).put("table", table));
    return "";
  }
}
