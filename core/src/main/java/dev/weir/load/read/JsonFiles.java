package dev.weir.load.read;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.engine.Session;
import dev.weir.load.files.BadFileException;
import dev.weir.load.files.Content;
import dev.weir.load.files.Scratch;
import dev.weir.load.records.JsonRows;
import dev.weir.load.rows.RawTable;
import dev.weir.load.source.Field;
import dev.weir.load.source.Spool;
import dev.weir.project.loads.FileOrigin.Format;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Parses JSON and JSON Lines files. */
final class JsonFiles {
  private static final String TEXT = Spool.column(1);

  private final Session session;
  private final ReadOptions options;

  JsonFiles(Session session, ReadOptions options) {
    this.session = session;
    this.options = options;
  }

  /** Empty for a file of no more than white space. */
  Optional<Parsed> parse(Content content, Scratch scratch) {
    try (Spool spool = new Spool(scratch.newFile(), 2)) {
      JsonRecords records =
          new JsonRecords(content, options.records(), spool, options.cancellation());
      if (content.format() == Format.JSONL
          && options.records().isEmpty()
          && !records.beginsWithArray()) {
        records.splitLines();
      } else {
        records.splitValues();
      }
      if (spool.rows() > 0) {
        return Optional.of(rows(content, spool));
      }
      boolean blank = content.format() == Format.JSONL || content.lines() == 0;
      return blank ? Optional.empty() : Optional.of(new Parsed("", 0, List.of(), "null", Set.of()));
    }
  }

  private Parsed rows(Content content, Spool spool) {
    Location file = Location.of(content.file().name());
    JsonRows json;
    try {
      json = JsonRows.parse(session, spool.query(), TEXT, "row_number() over ()", options.types());
    } catch (WeirException failure) {
      Problem problem = failure.problem();
      if (problem.code() != ErrorCode.LIMIT_EXCEEDED) {
        throw failure;
      }
      throw new BadFileException(
          problem.code(), file, problem.message(), String.valueOf(problem.hint()));
    }
    if (json.fields().isEmpty()) {
      throw new BadFileException(
          ErrorCode.INVALID_DATA,
          file,
          "No record of the file is a JSON object with keys.",
          content.format() == Format.JSONL
              ? "If its records are in an array or span several lines, set 'from.format: json'."
              : "Deliver objects, one for each row.");
    }
    String rows =
        "select *, %s::bigint as %s, %s as %s from (%s)"
            .formatted(Spool.column(0), Parsed.LINE, JsonRows.REASON, Parsed.REASON, json.rows());
    List<Field> fields = json.fields().stream().map(this::withNulls).toList();
    return new Parsed(rows, spool.rows(), fields, TEXT, json.sparse());
  }

  /** What is left of a column of strings without its null markers is typed like a CSV file's. */
  private Field withNulls(Field field) {
    List<String> nulls = options.text().nulls();
    return field.type().equals(RawTable.TEXT) && !nulls.isEmpty()
        ? Field.inferred(field.name(), TextScan.withoutMarkers(field.value(), nulls))
        : field;
  }
}
