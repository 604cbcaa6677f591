package dev.weir.engine.duckdb;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.weir.base.ConnectorModule;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.ArrowEncoder;
import dev.weir.engine.Column;
import dev.weir.engine.ExportFormat;
import dev.weir.engine.HeldResult;
import dev.weir.engine.Session;
import dev.weir.engine.types.DuckType;
import dev.weir.engine.types.TypeMapping;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Writes a query's rows to a stream. They go by way of a file or a table, so they stay out of the
 * heap, and a query that fails half-way writes nothing.
 */
record Exporter(Session session, Link link, Path scratchDirectory) {
  private interface Delivery {
    void send(Path file) throws IOException;
  }

  /** The types that DuckDB would round or change when it writes Parquet. */
  private static final Set<String> CHANGED_BY_PARQUET =
      Set.of("HUGEINT", "UHUGEINT", "INTERVAL", "TIME WITH TIME ZONE");

  /** The types that would change in Arrow, or that only DuckDB could read from it. */
  private static final Set<String> CHANGED_BY_ARROW =
      Set.of("HUGEINT", "UHUGEINT", "TIME WITH TIME ZONE", "ENUM", "BIT", "BIGNUM");

  /** Tells how many rows were written. */
  long export(String query, ExportFormat format, OutputStream output) {
    try {
      long rows =
          switch (format) {
            case CSV -> copy(query, "format csv, header true", file -> Files.copy(file, output));
            case JSON -> copy(query, "format json", file -> copyAsArray(file, output));
            case PARQUET ->
                copy(
                    exact(query, CHANGED_BY_PARQUET),
                    "format parquet",
                    file -> Files.copy(file, output));
            case ARROW -> writeArrow(exact(query, CHANGED_BY_ARROW), output);
          };
      output.flush();
      return rows;
    } catch (IOException failure) {
      throw failed(failure);
    }
  }

  private long copy(String query, String options, Delivery delivery) throws IOException {
    Path file = Files.createTempFile(scratchDirectory, "export", ".part");
    String statement =
        "copy (select * from %s) to %s (%s)"
            .formatted(Sql.enclosed(query), Sql.literal(file.toString()), options);
    long rows = link.result(statement).affected();
    delivery.send(file);
    Files.delete(file);
    return rows;
  }

  private long writeArrow(String query, OutputStream output) throws IOException {
    ConnectorModule module = ConnectorModule.named("arrow");
    ArrowEncoder encoder = module.service(ArrowEncoder.class);
    HeldResult result = new HeldResult(session, query);
    List<String> values = new ArrayList<>();
    for (Column column : result.columns()) {
      values.add(HeldResult.value(values.size()) + " as " + Sql.identifier(column.name()));
    }
    try (ConnectorModule.Scope ignored = module.enter()) {
      for (String page : result.pages(values)) {
        link.arrow(
            page,
            address -> {
              try {
                encoder.append(address, output);
              } catch (IOException failure) {
                throw failed(failure);
              }
            });
      }
      encoder.finish(output);
    }
    return result.size();
  }

  /** The query with some families of types replaced by those that store them in the lake. */
  private String exact(String query, Set<String> changed) {
    List<String> values = new ArrayList<>();
    for (Column column : session.describe(query)) {
      DuckType type = DuckType.parse(column.type());
      DuckType written =
          type.withLeaves(leaf -> changed.contains(leaf.family()) ? TypeMapping.plain(leaf) : leaf);
      values.add(
          Casts.stored(column.name(), type, written) + " as " + Sql.identifier(column.name()));
    }
    return "select %s from %s".formatted(String.join(", ", values), Sql.enclosed(query));
  }

  private static RuntimeException failed(IOException failure) {
    return Problem.of(ErrorCode.STORAGE_ERROR, "Cannot write the result: %s", failure.getMessage())
        .toException(failure);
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
