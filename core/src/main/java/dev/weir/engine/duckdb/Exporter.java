package dev.weir.engine.duckdb;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.ExportFormat;
import dev.weir.engine.Session;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Writes a query's rows to a stream. They go by way of a file, so they stay out of the heap, and a
 * query that fails half-way writes nothing.
 */
record Exporter(Session session, Path scratchDirectory) {
  /** The types that DuckDB would round or change when it writes Parquet. */
  private static final Set<String> CHANGED_BY_PARQUET =
      Set.of("HUGEINT", "UHUGEINT", "INTERVAL", "TIME WITH TIME ZONE");

  void export(String query, ExportFormat format, OutputStream output) {
    String options =
        switch (format) {
          case CSV -> "format csv, header true";
          case JSON -> "format json";
          case PARQUET -> "format parquet";
          case ARROW ->
              throw Problem.of(ErrorCode.NOT_SUPPORTED, "The arrow format is not supported.")
                  .withHint("Use --format parquet, which every Arrow library reads.")
                  .toException();
        };
    String columns = format == ExportFormat.PARQUET ? parquetColumns(query) : "*";
    try {
      Path file = Files.createTempFile(scratchDirectory, "export", ".part");
      session.execute(
          "copy (select %s from %s) to %s (%s)"
              .formatted(columns, Sql.enclosed(query), Sql.literal(file.toString()), options));
      if (format == ExportFormat.JSON) {
        copyAsArray(file, output);
      } else {
        Files.copy(file, output);
      }
      output.flush();
      Files.delete(file);
    } catch (IOException failure) {
      throw Problem.of(ErrorCode.STORAGE_ERROR, "Cannot write the result: %s", failure.getMessage())
          .toException(failure);
    }
  }

  private String parquetColumns(String query) {
    List<String> values = new ArrayList<>();
    for (Column column : session.describe(query)) {
      DuckType type = DuckType.parse(column.type());
      DuckType written =
          type.withLeaves(
              leaf -> CHANGED_BY_PARQUET.contains(leaf.sql()) ? TypeMapping.plain(leaf) : leaf);
      values.add(
          Casts.stored(column.name(), type, written) + " as " + Sql.identifier(column.name()));
    }
    return String.join(", ", values);
  }

  /** DuckDB writes NaN and Infinity bare, which is not JSON, so they become strings here. */
  private static void copyAsArray(Path lines, OutputStream output) throws IOException {
    JsonFactory factory =
        new JsonFactoryBuilder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .streamReadConstraints(
                StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
            .rootValueSeparator(",\n")
            .build();
    try (JsonParser parser = factory.createParser(lines.toFile());
        JsonGenerator generator = factory.createGenerator(output)) {
      generator.writeRaw('[');
      while (parser.nextToken() != null) {
        if (!parser.currentToken().isNumeric()) {
          generator.copyCurrentEvent(parser);
        } else if (parser.isNaN()) {
          generator.writeString(parser.getText());
        } else {
          generator.writeNumber(parser.getText());
        }
      }
      generator.writeRaw("]\n");
    }
  }
}
