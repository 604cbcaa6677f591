package dev.weir.load.read;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.engine.Session;
import dev.weir.engine.SqlDialect;
import dev.weir.load.files.BadFileException;
import dev.weir.load.files.Content;
import dev.weir.load.files.Scratch;
import dev.weir.load.records.JsonRows;
import dev.weir.load.records.JsonTexts;
import dev.weir.load.rows.RawTable;
import dev.weir.load.source.Field;
import dev.weir.load.source.Spool;
import dev.weir.project.loads.FileOrigin.Format;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjLongConsumer;

/**
 * Parses JSON and JSON Lines files. Java cuts a file into records, and names its faults. That is
 * done for many small files at once, and left out for a large one of valid lines.
 */
final class JsonFiles {
  private static final String TEXT = Spool.column(2);

  /** Each set of columns among the files that share a spool costs a scan of it. */
  private static final long SHARED_BYTES = 4 << 20;

  private static final String LINES =
      """
      select 0 as %s, null as %s, line as %s
      from read_csv(%s, columns = {line: 'varchar'}, auto_detect = false, header = false,
        delim = chr(1), quote = '', escape = '', compression = 'none', hive_partitioning = false)
      where line is not null""";

  /** Counts the texts that are valid, and have too few brackets to be nested too deeply. */
  private static final String SOUND =
      """
      select count_if(case
        when strlen(%1$s) > 2 * %2$d
          and strlen(%1$s) - strlen(replace(replace(%1$s, '{', ''), '[', '')) > %2$d then false
        else json_valid(%1$s) end)
      from (%3$s)""";

  private final Session session;
  private final ReadOptions options;
  private final Map<Content, Parsed> prefetched = new HashMap<>();

  JsonFiles(Session session, ReadOptions options) {
    this.session = session;
    this.options = options;
  }

  /**
   * Parses some files by the quicker ways. A file that those cannot vouch for is left to {@link
   * #parse}, and the rows of a large one have no lines.
   */
  void prefetch(List<Content> contents, Scratch scratch) {
    List<Content> small = new ArrayList<>();
    long bytes = 0;
    for (Content content : contents) {
      long size = content.path().toFile().length();
      if (size >= SHARED_BYTES / 2) {
        attempt(() -> prefetchLines(content));
        continue;
      }
      small.add(content);
      bytes += size;
      if (bytes >= SHARED_BYTES) {
        attempt(() -> prefetchTogether(small, scratch));
        small.clear();
        bytes = 0;
      }
    }
    if (small.size() > 1) {
      attempt(() -> prefetchTogether(small, scratch));
    }
  }

  private void prefetchLines(Content content) {
    if (!records(content, (text, line) -> {}).isInLines()) {
      return;
    }
    String lines =
        LINES.formatted(
            Spool.column(0), Spool.column(1), TEXT, FilePart.paths(List.of(content.path())));
    if (session.number(SOUND.formatted(TEXT, JsonRecords.MAX_DEPTH, lines)) == content.lines()) {
      keep(content, survey(lines, 1).get(0), 0);
    }
  }

  private void keep(Content content, JsonRows json, int file) {
    if (!json.fields().isEmpty()) {
      prefetched.put(content, parsed(json, file));
    }
  }

  private void prefetchTogether(List<Content> contents, Scratch scratch) {
    try (Spool spool = new Spool(scratch.newFile(), 3)) {
      List<Integer> whole = new ArrayList<>();
      for (int index = 0; index < contents.size(); index++) {
        int file = index;
        attempt(
            () -> {
              split(contents.get(file), file, spool);
              whole.add(file);
            });
      }
      List<JsonRows> all = survey(spool.query(), contents.size());
      whole.forEach(file -> keep(contents.get(file), all.get(file), file));
    }
  }

  /** A fault is met again, and named, when its file is parsed by itself. */
  private void attempt(Runnable work) {
    try {
      work.run();
    } catch (WeirException leftToTheParsing) {
      options.cancellation().check();
    }
  }

  /** Empty for a file of no more than white space. */
  Optional<Parsed> parse(Content content, Scratch scratch) {
    if (prefetched.containsKey(content)) {
      return Optional.of(prefetched.remove(content));
    }
    try (Spool spool = new Spool(scratch.newFile(), 3)) {
      split(content, 0, spool);
      if (spool.rows() > 0) {
        return Optional.of(rows(content, spool));
      }
      return isBlank(content)
          ? Optional.empty()
          : Optional.of(new Parsed("", 0, 0, List.of(), "null", Set.of()));
    }
  }

  private JsonRecords records(Content content, ObjLongConsumer<String> sink) {
    return new JsonRecords(content, options.records(), sink, options.cancellation());
  }

  private void split(Content content, int file, Spool spool) {
    String number = Integer.toString(file);
    records(
            content,
            (text, line) -> {
              spool.add(number);
              spool.add(Long.toString(line));
              spool.add(text);
              spool.endRow();
            })
        .split();
  }

  /** Takes a query of each record's file, line and text, under the names of a spool's columns. */
  private List<JsonRows> survey(String records, int files) {
    return JsonRows.parse(
        session,
        new JsonTexts(records, TEXT, null, Spool.column(0) + "::integer", files),
        options.types());
  }

  private Parsed rows(Content content, Spool spool) {
    Location file = Location.of(content.file().name());
    JsonRows json;
    try {
      json = survey(spool.query(), 1).get(0);
    } catch (WeirException failure) {
      Problem problem = failure.problem();
      if (problem.code() != ErrorCode.LIMIT_EXCEEDED) {
        throw failure;
      }
      throw new BadFileException(
          problem.code(), file, problem.message(), String.valueOf(problem.hint()));
    }
    if (json.fields().isEmpty()) {
      throw withoutKeys(content);
    }
    return parsed(json, 0);
  }

  static BadFileException withoutKeys(Content content) {
    return new BadFileException(
        ErrorCode.INVALID_DATA,
        Location.of(content.file().name()),
        "No record of the file is a JSON object with keys.",
        content.format() == Format.JSONL
            ? "If its records are in an array or span several lines, set 'from.format: json'."
            : "Deliver objects, one for each row.");
  }

  /** Whether a file without records says nothing, rather than that there are no rows. */
  static boolean isBlank(Content content) {
    return content.format() == Format.JSONL || content.lines() == 0;
  }

  private Parsed parsed(JsonRows json, int file) {
    String rows =
        "select *, %s::integer as %s, %s::bigint as %s, %s as %s from (%s)"
            .formatted(
                Spool.column(0),
                Parsed.FILE,
                Spool.column(1),
                Parsed.LINE,
                JsonRows.REASON,
                Parsed.REASON,
                json.rows());
    List<Field> fields =
        json.fields().stream()
            .map(field -> withNulls(session.dialect(), field, options.text().nulls()))
            .toList();
    return new Parsed(rows, file, json.count(), fields, TEXT, json.sparse());
  }

  /** What is left of a column of strings without its null markers is typed like a CSV file's. */
  static Field withNulls(SqlDialect sql, Field field, List<String> nulls) {
    return field.type().equals(RawTable.TEXT) && !nulls.isEmpty()
        ? Field.inferred(field.name(), TextScan.withoutMarkers(sql, field.value(), nulls))
        : field;
  }
}
