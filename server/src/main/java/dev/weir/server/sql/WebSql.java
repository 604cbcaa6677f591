package dev.weir.server.sql;

import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.Rows;
import dev.weir.base.Sql;
import dev.weir.base.WeirException;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.engine.duckdb.Sandbox;
import dev.weir.lake.Lake;
import dev.weir.lake.Relations;
import dev.weir.server.access.Caller;
import dev.weir.server.privacy.Privacy;
import dev.weir.server.privacy.Veil;
import dev.weir.server.state.Engines;
import dev.weir.server.state.Reading;
import dev.weir.server.state.SharedLake;
import dev.weir.server.state.SqlLimits;
import io.javalin.http.Context;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs each query in a sandbox of its own, for a limited time, and only a few at once. */
public final class WebSql implements AutoCloseable {
  /** Each waits on one of the threads that pages need too. */
  private static final int MOST_WAITING = 50;

  private static final int LONGEST_QUERY = 100_000;
  private static final int LONGEST_VALUE = 1_000_000;
  private static final long LARGEST_ANSWER = 20_000_000;

  private final SharedLake lake;
  private final Privacy privacy;
  private final Engines engines;
  private final SqlLimits limits;
  private final Semaphore turns;
  private final ScheduledExecutorService timers = Executors.newSingleThreadScheduledExecutor();
  private final Set<Cancellation> running = ConcurrentHashMap.newKeySet();

  public WebSql(SharedLake lake, Privacy privacy, Engines engines) {
    this.lake = lake;
    this.privacy = privacy;
    this.engines = engines;
    this.limits = engines.limits();
    this.turns = new Semaphore(limits.atOnce(), true);
  }

  public SqlResult query(Caller caller, SqlRequest request) {
    long start = System.nanoTime();
    int limit = limit(request, limits.rows());
    return run(
        caller,
        request,
        (sandbox, query) -> {
          List<Column> columns = sandbox.session().describe(query);
          List<List<@Nullable String>> rows =
              rows(sandbox.session(), query, columns.size(), limit + 1);
          return new SqlResult(
              columns,
              rows.subList(0, Math.min(limit, rows.size())),
              rows.size() > limit,
              TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
        });
  }

  /**
   * Answers with a file. It has every row or is refused, unless the request itself has a limit.
   *
   * @param format {@code csv}, {@code xlsx}, {@code json} or {@code parquet}
   */
  public void download(Caller caller, SqlRequest request, String format, Context response) {
    Download download = Download.named(format);
    int limit = limit(request, limits.downloadRows());
    InputStream content =
        run(
            caller,
            request,
            (sandbox, query) -> {
              int most = request.limit() != null && request.limit() == limit ? limit : limit + 1;
              return download.write(
                  sandbox, "from " + Sql.enclosed(query) + " limit " + most, limit);
            });
    response
        .contentType(download.mediaType())
        .header("Content-Disposition", "attachment; filename=\"query." + download.word() + "\"")
        .result(content);
  }

  /** Lends one sandbox to work that has several short queries of one published table. */
  <T> T withTable(Caller caller, RelationName table, Function<Function<String, Rows>, T> work) {
    return run(
        caller,
        new SqlRequest("from " + table.sql(), null, null, null),
        (sandbox, whole) ->
            work.apply(
                query -> sandbox.session().rows(sandbox.admitAnother(query), Integer.MAX_VALUE)));
  }

  private static int limit(SqlRequest request, int most) {
    if (request.limit() != null && request.limit() < 1) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "'limit' must be above 0.").toException();
    }
    return request.limit() == null ? most : Math.min(request.limit(), most);
  }

  /** The engine refuses a huge value itself, so that it never reaches the heap. */
  private static List<List<@Nullable String>> rows(
      Session session, String query, int width, int limit) {
    String text = "cast(columns(*) as varchar)";
    String tooLong =
        "A value is longer than a megabyte. Shorten it with left(), or download the result.";
    AtomicLong size = new AtomicLong();
    return session.list(
        "select if(strlen(%s) > %d, error(%s), %s) from (from %s limit %d)"
            .formatted(text, LONGEST_VALUE, Sql.literal(tooLong), text, Sql.enclosed(query), limit),
        row -> {
          List<@Nullable String> values = new ArrayList<>(width);
          for (int column = 0; column < width; column++) {
            String value = row.textOrNull(column);
            values.add(value);
            if (size.addAndGet(value == null ? 4 : value.length() + 4) > LARGEST_ANSWER) {
              throw Problem.of(ErrorCode.LIMIT_EXCEEDED, "The answer is larger than 20 MB.")
                  .withHint("Ask for fewer rows or columns, or download it.")
                  .toException();
            }
          }
          return values;
        });
  }

  private <T> T run(Caller caller, SqlRequest request, BiFunction<Sandbox, String, T> work) {
    if (request.sql().length() > LONGEST_QUERY) {
      throw Problem.of(ErrorCode.LIMIT_EXCEEDED, "A query may have at most 100,000 characters.")
          .toException();
    }
    takeTurn();
    try {
      return lake.read(
          reading -> {
            Relations state = state(reading, request);
            return inSandbox(state, privacy.screening(caller, reading, state), request.sql(), work);
          });
    } finally {
      turns.release();
    }
  }

  private <T> T inSandbox(
      Relations state,
      Sandbox.Screening screening,
      String sql,
      BiFunction<Sandbox, String, T> work) {
    Cancellation cancellation = new Cancellation();
    Future<?> timer =
        timers.schedule(cancellation::request, limits.timeout().toMillis(), TimeUnit.MILLISECONDS);

    running.add(cancellation);
    boolean discreet = false;
    try (Sandbox sandbox = engines.open(state, cancellation)) {
      Sandbox.Admitted admitted = sandbox.admit(sql, screening);
      discreet = admitted.errorsMayQuoteHidden();
      return work.apply(sandbox, admitted.query());
    } catch (WeirException failure) {
      if (cancellation.isRequested() && !timers.isShutdown()) {
        throw exceeded(
            "The query took longer than " + limits.timeout().toSeconds() + " s.", "timeout");
      }
      throw explained(failure, discreet);
    } finally {
      timer.cancel(false);
      running.remove(cancellation);
    }
  }

  private WeirException explained(WeirException failure, boolean discreet) {
    if (!(failure instanceof SqlException engine)) {
      return failure;
    }
    if (failure.problem().code() == ErrorCode.LIMIT_EXCEEDED) {
      return exceeded(
          "The query needs more than " + limits.memoryBytes() / 1_000_000 + " MB of memory.",
          "memory");
    }
    if (discreet && engine.isAboutValues()) {
      return Problem.of(ErrorCode.SQL_ERROR, "The query failed on a value. %s", Veil.WITHHELD)
          .withHint(
              "A personal column is text to a viewer, so it cannot be cast or compared with a number.")
          .toException();
    }
    return failure;
  }

  static WeirException exceeded(String message, String key) {
    return Problem.of(ErrorCode.LIMIT_EXCEEDED, "%s", message)
        .withHint(
            "Narrow the query, use `weir sql`, or raise '" + key + "' under serve.sql in weir.yml.")
        .toException();
  }

  private static Relations state(Reading reading, SqlRequest request) {
    if (request.run() != null && request.at() != null) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "'run' and 'at' each name a state of the lake.")
          .withHint("Give 'at' for what was published, or 'run' for what a run staged.")
          .toException();
    }
    Lake open = reading.lake();
    if (request.run() != null) {
      return open.staged(open.history().require(request.run()).id());
    }
    return request.at() == null ? reading.version() : open.at(request.at());
  }

  private void takeTurn() {
    try {
      if (turns.getQueueLength() < MOST_WAITING
          && turns.tryAcquire(limits.timeout().toMillis(), TimeUnit.MILLISECONDS)) {
        return;
      }
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
    }
    throw Problem.of(ErrorCode.BUSY, "Too many queries are running.")
        .withHint("Try again in a moment.")
        .toException();
  }

  /** Stops the queries that are running. */
  @Override
  public void close() {
    timers.shutdownNow();
    running.forEach(Cancellation::request);
  }
}
