package dev.weir.server.sql;

import dev.weir.base.ConnectorModule;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.base.WeirException;
import dev.weir.engine.Column;
import dev.weir.engine.ExportFormat;
import dev.weir.engine.Session;
import dev.weir.ops.export.WorkbookWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files that a result can be fetched as. */
enum Download {
  CSV("text/csv; charset=utf-8"),
  XLSX("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
  JSON("application/json"),
  PARQUET("application/vnd.apache.parquet");

  /** What a spreadsheet takes for the start of a formula. */
  private static final String FORMULA = "^\\s*[=+@-]|^[\\t\\r]";

  private final String mediaType;

  Download(String mediaType) {
    this.mediaType = mediaType;
  }

  static Download named(String word) {
    return Stream.of(values())
        .filter(format -> format.word().equals(word))
        .findFirst()
        .orElseThrow(
            () ->
                Problem.of(
                        ErrorCode.INVALID_ARGUMENT,
                        "'format' takes csv, xlsx, json or parquet, and not '%s'.",
                        word)
                    .toException());
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  String mediaType() {
    return mediaType;
  }

  /** Tells how many rows it has written. */
  long write(Session session, String query, Path file) {
    try (OutputStream output = Files.newOutputStream(file)) {
      return write(session, query, output);
    } catch (IOException failure) {
      throw unwritable(failure);
    }
  }

  static WeirException unwritable(IOException failure) {
    return Problem.of(ErrorCode.STORAGE_ERROR, "Cannot write the result: %s", failure)
        .toException(failure);
  }

  private long write(Session session, String query, OutputStream output) throws IOException {
    return switch (this) {
      case CSV -> {
        // Without the mark, Excel reads UTF-8 in the machine's own encoding.
        output.write("\uFEFF".getBytes(StandardCharsets.UTF_8));
        yield session.export(withoutFormulas(session, query), ExportFormat.CSV, output);
      }
      case XLSX -> {
        ConnectorModule excel = ConnectorModule.named("excel");
        try (ConnectorModule.Scope ignored = excel.enter()) {
          yield excel
              .service(WorkbookWriter.class)
              .write(session, query, "Sheet1", output, note -> {});
        }
      }
      case JSON -> session.export(query, ExportFormat.JSON, output);
      case PARQUET -> session.export(query, ExportFormat.PARQUET, output);
    };
  }

  /** Puts an apostrophe before each name and text that would be run. A number keeps its sign. */
  private static String withoutFormulas(Session session, String query) {
    Pattern formula = Pattern.compile(FORMULA);
    List<String> values = new ArrayList<>();
    for (Column column : session.describe(query)) {
      String value = Sql.identifier(column.name());
      if (!column.isNumber()) {
        value =
            "if(regexp_matches(%1$s, %2$s), '''' || %1$s, %1$s)"
                .formatted("cast(" + value + " as varchar)", Sql.literal(FORMULA));
      }
      values.add(
          value
              + " as "
              + Sql.identifier((formula.matcher(column.name()).find() ? "'" : "") + column.name()));
    }
    return "select " + String.join(", ", values) + " from " + Sql.enclosed(query);
  }
}
