package dev.weir.ops.drill;

import static dev.weir.base.LoadMarks.LOADED_AT;
import static dev.weir.base.LoadMarks.SOURCE_FILE;

import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.lake.Lake;
import dev.weir.lake.LakeTable;
import dev.weir.lake.PiiTags;
import dev.weir.lake.refs.Commit;
import dev.weir.load.LoadContext;
import dev.weir.load.Reenactment;
import dev.weir.project.loads.LoadDefinition.Mode;
import dev.weir.project.loads.Setting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Gets a load's past deliveries back, whatever its source and whether or not that still has them. A
 * table that appends has them all. One that overwrites its rows had each in the state that the
 * delivery made.
 */
final class Recorder {
  /** Enough to replay a dozen against a full history. Older ones are recorded as one. */
  private static final int MOST = 48;

  /** With fewer deliveries than guards need, each period of the event time counts as one. */
  private static final int FEWEST = 7;

  private final Lake lake;
  private final Reenactment load;
  private final LoadContext scratch;
  private final Path folder;
  private final Session session;
  private final List<Column> columns;

  /** The rows of one delivery. {@code isFile} says whether its name is that of a file. */
  private record Part(String name, boolean isFile, String rows) {}

  /**
   * @param scratch where files are read again
   */
  Recorder(Lake lake, Reenactment load, LoadContext scratch, Path folder) {
    this.lake = lake;
    this.load = load;
    this.scratch = scratch;
    this.folder = folder;
    this.session = scratch.session();
    this.columns = load.columns();
  }

  Session session() {
    return session;
  }

  /** The deliveries, the oldest first. */
  List<Recording> record() {
    List<Part> parts = deliveries();
    Optional<String> period = period();
    if (parts.size() < FEWEST && period.isPresent() && load.load().mode() != Mode.REPLACE) {
      List<Part> periods = split(current(), "'period ' || " + period.get(), period.get(), false);
      parts = periods.size() > parts.size() ? periods : parts;
    }
    Collections.reverse(parts);
    List<Recording> recordings = new ArrayList<>();
    for (Part part : parts) {
      recordings.add(write(part.name(), recordings.size(), whole(part, recordings.size())));
    }
    return recordings;
  }

  /** Keeps a query's rows as a delivery. */
  Recording write(String name, int number, String rows) {
    Path file = Rehearsals.newFile(folder);
    session.execute(
        "copy (%s) to %s (format parquet)".formatted(rows, Sql.literal(file.toString())));
    return new Recording(
        name, number, file, session.number("select count(*) " + Recording.scan(file)));
  }

  /**
   * An upsert has stored only the rows that changed something, so its files are read again. They
   * may still have people whom the lake has forgotten.
   */
  private String whole(Part part, int number) {
    RelationName again = new RelationName("drill", "delivery_" + number);
    boolean reread =
        part.isFile()
            && load.load().mode() == Mode.UPSERT
            && lake.erasures().list().isEmpty()
            && load.readAgain(part.name(), again, scratch);
    // Parquet has no such integers, and the engine would write them as doubles.
    String values =
        columns.stream()
            .map(
                column ->
                    "%1$s%2$s as %1$s"
                        .formatted(
                            Sql.identifier(column.name()),
                            column.type().endsWith("HUGEINT") ? "::varchar" : ""))
            .collect(Collectors.joining(", "));
    return "select %s from %s".formatted(values, reread ? again.sql() : Sql.enclosed(part.rows()));
  }

  /** The newest first. */
  private List<Part> deliveries() {
    Mode mode = load.load().mode();
    List<Part> parts = new ArrayList<>();
    String unrecorded = current();
    if (mode != Mode.APPEND) {
      long newer = Long.MAX_VALUE;
      for (LakeTable state : states()) {
        String rows = session.storage().scan(state).columnsOnly(session.dialect());
        long latest =
            session.number("select epoch_us(max(%s)) from (%s)".formatted(LOADED_AT, rows));
        // A state that was rolled back has later rows than the one after it.
        if (latest != 0 && latest < newer && parts.size() < MOST) {
          String last = "from (%s) where epoch_us(%s) = %d".formatted(rows, LOADED_AT, latest);
          parts.addAll(mode == Mode.REPLACE ? asOne(rows) : byDelivery(last));
          unrecorded = "from (%s) where epoch_us(%s) < %d".formatted(rows, LOADED_AT, latest);
          newer = latest;
        }
      }
    }
    if (mode != Mode.REPLACE) {
      parts.addAll(parts.size() < MOST ? byDelivery(unrecorded) : asOne(unrecorded));
    }
    return parts;
  }

  /** The table's different states, the newest first, as far back as it had the same columns. */
  private List<LakeTable> states() {
    List<LakeTable> states = new ArrayList<>(List.of(table()));
    List<Commit> commits = lake.refs().commits(lake.line().id());
    for (int index = commits.size() - 1; index >= 0 && states.size() <= MOST; index--) {
      LakeTable state = lake.at(commits.get(index).id()).findTable(load.table()).orElse(null);
      if (state != null
          && state.dataVersion().equals(states.get(states.size() - 1).dataVersion())) {
        continue;
      }
      if (state == null
          || !load.columnsOf(state).equals(columns)
          || !PiiTags.of(state).equals(PiiTags.of(table()))) {
        break;
      }
      states.add(state);
    }
    return states;
  }

  private List<Part> byDelivery(String rows) {
    boolean hasFiles = table().schema().findField(SOURCE_FILE) != null;
    return hasFiles
        ? split(rows, SOURCE_FILE, "(" + LOADED_AT + ", " + SOURCE_FILE + ")", true)
        : split(rows, loadTime(), LOADED_AT, false);
  }

  private List<Part> asOne(String rows) {
    String name =
        "select %s from (%s) order by %s desc limit 1".formatted(loadTime(), rows, LOADED_AT);
    return session.list(name, row -> new Part(row.text(0), false, rows));
  }

  private static String loadTime() {
    return "'the load of ' || strftime(%s, '%%Y-%%m-%%d %%H:%%M:%%S')".formatted(LOADED_AT);
  }

  /** A part for each of the greatest values of an expression, and one for all other rows. */
  private List<Part> split(String rows, String name, String order, boolean areFiles) {
    String groups =
        "select any_value(%s), %s::varchar from (%s) where %2$s is not null group by %2$s order by %2$s desc limit %d"
            .formatted(name, order, rows, MOST);
    List<String> values = new ArrayList<>();
    List<Part> parts =
        new ArrayList<>(
            session.list(
                groups,
                row -> {
                  values.add(Sql.literal(row.text(1)));
                  // A file's name alone reaches the scan, which then reads few other rows.
                  String narrowed = areFiles ? name + " = " + Sql.literal(row.text(0)) : "true";
                  return new Part(
                      row.text(0),
                      areFiles,
                      "from (%s) where %s and %s::varchar = %s"
                          .formatted(rows, narrowed, order, Sql.literal(row.text(1))));
                }));
    if (!parts.isEmpty()) {
      List<Part> rest =
          asOne(
              "from (%s) where (%s::varchar in (%s)) is not true"
                  .formatted(rows, order, String.join(", ", values)));
      rest.forEach(part -> parts.add(new Part("earlier rows", false, part.rows())));
    }
    return parts;
  }

  /** An expression for a row's period: its month if there are enough of them, or else its day. */
  private Optional<String> period() {
    Setting time = load.reading(load.load().from(), session).eventTime();
    if (time == null) {
      return Optional.empty();
    }
    String column = Sql.identifier(time.name());
    String month = "left(%s::varchar, 7)".formatted(column);
    long months = session.number("select count(distinct %s) from (%s)".formatted(month, current()));
    return Optional.of(months >= FEWEST ? month : "left(%s::varchar, 10)".formatted(column));
  }

  private String current() {
    return session.storage().scan(table()).columnsOnly(session.dialect());
  }

  private LakeTable table() {
    return load.lake().findTable(load.table()).orElseThrow();
  }
}
