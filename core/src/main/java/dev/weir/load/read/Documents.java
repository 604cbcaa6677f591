package dev.weir.load.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.weir.base.ConnectorModule;
import dev.weir.base.ConnectorModule.Scope;
import dev.weir.base.Digest;
import dev.weir.base.Json;
import dev.weir.base.Sql;
import dev.weir.load.files.Content;
import dev.weir.load.files.Scratch;
import dev.weir.load.read.DocumentParser.Document;
import dev.weir.load.read.Tagger.Answer;
import dev.weir.load.records.UnreadableRecord;
import dev.weir.load.rows.RawTable;
import dev.weir.load.source.Access;
import dev.weir.load.source.Field;
import dev.weir.load.source.Spool;
import dev.weir.project.loads.DocumentOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes one row of each document. */
public final class Documents {
  /** The columns that every document has, in the order of their places in a spool. */
  private static final List<Field> FIXED =
      List.of(
          Field.typed("path", Spool.column(2), "VARCHAR"),
          Field.typed("size", Spool.column(3), "BIGINT"),
          Field.typed("hash", Spool.column(4), "VARCHAR"),
          Field.typed("media_type", Spool.column(5), "VARCHAR"),
          Field.typed("text", Spool.column(6), "VARCHAR"),
          Field.typed("metadata", Spool.column(7), "JSON"),
          Field.typed(Tagger.TAGS, Spool.column(8) + "::json", "VARCHAR[]"));

  private static final int MARKS = 2;

  private static final ObjectReader ROWS =
      new ObjectMapper(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxStringLength(Spool.LONGEST_ROW).build())
                  .build())
          .readerFor(String[].class);

  private final ConnectorModule module = ConnectorModule.named("documents");
  private final DocumentOptions options;
  private final Access access;
  private final DocumentParser parser;

  /**
   * One document's row, which waits in a file.
   *
   * @param columns those that the tags command has added
   */
  record Row(Path file, List<String> columns) {
    List<Field> fields() {
      List<Field> fields = new ArrayList<>(FIXED);
      for (String column : columns) {
        fields.add(Field.inferred(column, Spool.column(MARKS + fields.size())));
      }
      return fields;
    }
  }

  public Documents(DocumentOptions options, Access access) {
    this.options = options;
    this.access = access;
    this.parser = module.service(DocumentParser.class);
  }

  /** Parses and tags a document. Several threads may call it at once. */
  Row examine(Content content, Scratch scratch) {
    Document document;
    try (Scope ignored = module.enter()) {
      document = parser.parse(content, options, access.cancellation());
    }
    String fault = document.fault();
    Answer answer = Answer.NONE;
    if (fault == null && !options.tags().isEmpty()) {
      try {
        answer = new Tagger(options, access).tag(content, document, scratch);
      } catch (UnreadableRecord untagged) {
        fault = untagged.reason();
      }
    }
    Path file = scratch.newFile();
    try {
      List<@Nullable String> texts =
          new ArrayList<>(
              Arrays.asList(
                  "1",
                  fault == null ? null : access.mask(fault),
                  content.file().name(),
                  Long.toString(content.file().stamp().size()),
                  Digest.of(content.path()),
                  document.mediaType(),
                  document.text(),
                  Json.write(document.metadata()),
                  Json.write(answer.tags())));
      texts.addAll(answer.columns().values());
      Json.MAPPER.writeValue(file.toFile(), texts);
    } catch (IOException failure) {
      throw scratch.cannotWrite(failure);
    }
    return new Row(file, List.copyOf(answer.columns().keySet()));
  }

  /** Rows that have the same columns as one spool, whose last column is the delivery. */
  static Parsed gather(List<FilePart> parts, Scratch scratch) {
    List<Field> fields = row(parts.get(0)).fields();
    int width = MARKS + fields.size();
    try (Spool spool = new Spool(scratch.newFile(), width + 1)) {
      for (FilePart part : parts) {
        Stream.of(ROWS.<String[]>readValue(row(part).file().toFile())).forEach(spool::add);
        spool.add(Integer.toString(part.delivery()));
        spool.endRow();
      }
      String rows =
          "select *, %s::integer as %s from (%s)"
              .formatted(Spool.column(width), RawTable.DELIVERY, Parsed.numbered(spool));
      String record =
          fields.stream()
              .filter(field -> !Set.of("text", "metadata", Tagger.TAGS).contains(field.name()))
              .map(field -> Sql.literal(field.name()) + ", " + field.value())
              .collect(Collectors.joining(", ", "json_object(", ")::varchar"));
      return new Parsed(rows, 0, parts.size(), fields, record, Set.of());
    } catch (IOException failure) {
      throw scratch.cannotWrite(failure);
    }
  }

  private static Row row(FilePart part) {
    return ((Header.Document) part.header()).row;
  }
}
