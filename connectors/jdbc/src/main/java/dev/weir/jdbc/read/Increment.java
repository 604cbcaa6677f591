package dev.weir.jdbc.read;

import dev.weir.base.ErrorCode;
import dev.weir.base.Finding.Severity;
import dev.weir.base.Problem;
import dev.weir.engine.Session;
import dev.weir.engine.Storage.RowOrder;
import dev.weir.jdbc.read.Extract.Filter;
import dev.weir.jdbc.read.Extract.Rows;
import dev.weir.load.source.Batch;
import dev.weir.load.source.Effect;
import dev.weir.load.source.FeedContext;
import dev.weir.load.source.Slices;
import dev.weir.project.loads.LoadDefinition.Mode;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows that a load has not taken yet.
 *
 * <p>A cursor alone cannot: a transaction may commit long after it took its cursor value, values
 * tie, and some are null. So each run lists the cursor and identity of the source's rows, compares
 * the list with what it has {@link Seen}, and uses the cursor to fetch the difference.
 */
final class Increment {
  private static final String NO_IDENTITY = "select null::uuid where false";

  private final JdbcFeed feed;
  private final Extract extract;
  private final Cursor cursor;
  private final Identity identity;
  private final Position start;
  private final FeedContext context;
  private final Session session;
  private final Seen seen;
  private final boolean upserts;

  /** Whether nothing that has been seen applies. */
  private final boolean afresh;

  private final @Nullable String mark;

  /**
   * @param present the source's rows, with their identities and the load's key
   * @param wanted the identity and copy of those that were asked for
   * @param fetched at least those, with their identities and every column
   */
  private record Reading(String present, String wanted, Rows fetched) {}

  Increment(
      JdbcFeed feed,
      Extract extract,
      Cursor cursor,
      Identity identity,
      Position start,
      FeedContext context) {
    this.feed = feed;
    this.extract = extract;
    this.cursor = cursor;
    this.identity = identity;
    this.start = start;
    this.context = context;
    this.session = context.session();
    this.seen = new Seen(context);
    this.upserts = context.load().mode() == Mode.UPSERT;
    this.afresh = !start.scope().equals(identity.scope());
    this.mark = afresh ? null : start.mark();
  }

  /** What the source still has of the batch that ended at a published position. */
  Batch again(Position end) {
    Reading reading =
        read(
            Filter.NONE,
            any ->
                "select identity, copy from (%s) where generation = %d"
                    .formatted(seen.upTo(end), end.generation()));
    Rows rows = keep(among(reading.fetched().query(), reading.wanted()));
    return batch(end, rows, cursor.survey(rows.query(), null), reading);
  }

  /** The rows that are due; given an end, only those that its mark covers. */
  Batch upTo(@Nullable Position end) {
    Reading reading;
    if (afresh) {
      Rows all = fetch(extract.all(), Filter.NONE);
      reading = new Reading(all.query(), all.query(), all);
    } else {
      reading =
          read(
              cursor.within(feed.lookback(), mark),
              present -> without(present, seen.upTo(start), "identity, copy", "identity, copy"));
    }
    requireDistinct(reading);
    Rows rows = due(reading, end);
    Cursor.Survey survey = cursor.survey(rows.query(), mark);
    Position position =
        new Position(
            start.generation() + (rows.count() > 0 ? 1 : 0),
            identity.scope(),
            identity.names(),
            survey.greatest());
    Batch batch = batch(position, rows, survey, reading);
    if (end != null && rows.count() == 0) {
      return batch;
    }
    if (!upserts && rows.count() > 0) {
      batch = withDoubts(batch, reading, rows);
    }
    String gone = gone(reading, rows);
    boolean changes = rows.count() > 0 || session.number("select count(*) from (" + gone + ")") > 0;
    return changes ? batch.with(seen.add(start, remembered(rows, position), gone)) : batch;
  }

  private Batch batch(Position end, Rows rows, Cursor.Survey survey, Reading reading) {
    Rows known = new Rows(rows.query(), rows.count(), survey.fingerprint());
    return extract.batch(name(end), end, known, reading.present());
  }

  /** Lists the source's rows, and fetches those that are wanted. */
  private Reading read(Filter listed, UnaryOperator<String> wanted) {
    List<Integer> columns =
        Stream.concat(identity.columns().stream(), extract.key().stream()).distinct().toList();
    boolean listsAll =
        identity.kind() == Identity.Kind.VALUES || columns.size() == extract.all().size();
    Rows present = fetch(listsAll ? extract.all() : columns, listed);
    String keys = wanted.apply(present.query());
    if (listsAll) {
      return new Reading(present.query(), keys, present);
    }
    String due = among(present.query(), keys);
    due =
        setAside(
            upserts
                ? "%s union all from (%s) where %s".formatted(due, present.query(), isOpen(mark))
                : due);
    Filter filter = cursor.covering(due);
    Rows fetched = fetch(extract.all(), filter);
    String missed =
        "select count(*) from (%s) anti join (%s) using (identity, copy)"
            .formatted(due, fetched.query());
    if (!filter.equals(Filter.NONE) && session.number(missed) > 0) {
      fetched = fetch(extract.all(), listed);
    }
    return new Reading(present.query(), keys, fetched);
  }

  private Rows fetch(List<Integer> columns, Filter filter) {
    Rows rows = extract.fetch(columns, filter);
    return new Rows(identity.identified(rows, session), rows.count(), null);
  }

  private static String among(String rows, String keys) {
    return "from (%s) semi join (%s) using (identity, copy)".formatted(rows, keys);
  }

  /**
   * Some columns of the rows that have no match among others, by columns that include the identity.
   */
  private String without(String rows, String others, String matched, String columns) {
    return Slices.forRows(session, session.number("select count(*) from (" + others + ")"))
        .collect(
            slice ->
                "select %s from (%s) anti join (%s) using (%s)"
                    .formatted(
                        columns,
                        slice.of(rows, "identity"),
                        slice.of(others, "identity"),
                        matched));
  }

  /** A row can change and keep its cursor value, while that is null or still the greatest. */
  private String isOpen(@Nullable String greatest) {
    return "(%1$s is null or %1$s = %2$s)".formatted(cursor.text(), Cursor.literal(greatest));
  }

  private Rows due(Reading reading, @Nullable Position end) {
    String rows = reading.fetched().query();
    if (afresh && end == null) {
      return reading.fetched();
    }
    String due =
        among(
            rows,
            afresh
                ? without(rows, seen.upTo(start), "identity, copy", "identity, copy")
                : reading.wanted());
    if (upserts) {
      // Which of a key's rows with one cursor value is the new one cannot be told, so all come.
      due =
          """
          from (%1$s) where identity in (select identity from (%2$s) union all
            select identity from (select identity, %3$s as content from (%1$s) where %4$s)
            anti join (from (%5$s) where content is not null) using (identity, content))"""
              .formatted(rows, due, identity.digest(extract.all()), isOpen(mark), seen.upTo(start));
    }
    if (end != null) {
      due =
          "from (%s) where %s is null or %2$s <= %s"
              .formatted(
                  due, cursor.order(cursor.text()), cursor.order(Cursor.literal(end.mark())));
    }
    return keep(due);
  }

  private String remembered(Rows rows, Position position) {
    return "select identity, copy, case when %s then %s end as content, case when %s then %s end as place from (%s)"
        .formatted(
            upserts ? isOpen(position.mark()) : "false",
            identity.digest(extract.all()),
            identity.kind() == Identity.Kind.VALUES,
            place(),
            rows.query());
  }

  /**
   * An upsert forgets what the source has lost, so that a key which comes back is loaded again. An
   * appending load forgets nothing, so that a table which is emptied and refilled is not doubled.
   */
  private String gone(Reading reading, Rows rows) {
    if (!upserts || context.memory().isEmpty()) {
      return NO_IDENTITY;
    }
    String again = "select identity from (" + rows.query() + ")";
    return feed.lookback() != null
        ? again
        : again
            + " union all "
            + without(seen.upTo(start), reading.present(), "identity", "identity");
  }

  private void requireDistinct(Reading reading) {
    if (upserts || identity.kind() != Identity.Kind.NAMED) {
      return;
    }
    long repeats = session.number("select count_if(copy > 1) from (" + reading.present() + ")");
    if (repeats > 0) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG,
              "The %s does not tell the rows apart: %d have that and the cursor of another.",
              feed.identity().isEmpty() ? "primary key" : "'identity'",
              repeats)
          .at(
              feed.identity().isEmpty()
                  ? context.load().location()
                  : feed.identity().get(0).location())
          .withHint("Name columns that do as 'identity', or load a 'query' without one.")
          .toException();
    }
  }

  /** Holds an appending load whose new rows may be old ones. */
  private Batch withDoubts(Batch batch, Reading reading, Rows rows) {
    if (afresh && !start.scope().isEmpty()) {
      return batch.with(
          doubt(
              "source_changed",
              "The load's table, cursor or identity has changed, so it cannot tell which of the %d rows of %s it has."
                  .formatted(rows.count(), feed.name()),
              "`weir load --reload` starts over."));
    }
    if (afresh || identity.kind() != Identity.Kind.VALUES) {
      return batch;
    }
    long edited =
        session.number(
            "select count(*) from (%s) where %s in (%s)"
                .formatted(
                    rows.query(),
                    place(),
                    without(seen.upTo(start), reading.present(), "identity, copy", "place")));
    return edited == 0
        ? batch
        : batch.with(
            doubt(
                "rows_changed",
                "%d row(s) of %s have taken the place of loaded ones with the same '%s', and no key says whether they are new or edited."
                    .formatted(edited, feed.name(), cursor.name()),
                "Name the columns that identify a row as 'from.identity', or upsert by a key."));
  }

  private static Effect.Notice doubt(String check, String message, String remedy) {
    return new Effect.Notice(
        check,
        Severity.HOLD,
        message,
        remedy + " `weir approve` appends these rows; `weir reject` takes them as loaded.");
  }

  private String place() {
    return identity.digest(List.of(cursor.number()));
  }

  private String name(Position end) {
    return end.mark() == null
        ? feed.name()
        : "%s up to %s %s".formatted(feed.name(), cursor.name(), end.mark());
  }

  private Rows keep(String rows) {
    String kept = setAside(rows);
    return new Rows(kept, session.number("select count(*) " + kept), null);
  }

  private String setAside(String rows) {
    return "from " + session.setAside(rows, RowOrder.IRRELEVANT);
  }
}
