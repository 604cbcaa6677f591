package dev.weir.check;

import dev.weir.base.Digest;
import dev.weir.base.Finding;
import dev.weir.base.Json;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares a model's rows with those of its largest input, build after build, to find a join that
 * fans out or loses rows. It is stored as JSON.
 *
 * @param sql a digest of the query that the builds ran
 * @param builds the latest accepted ones, oldest first
 */
public record JoinGuard(String sql, List<Build> builds) {
  /** The check of its findings. */
  public static final String CHECK = "join";

  private static final int FEWEST = 5;
  private static final int MOST = 20;
  private static final int FEWEST_ROWS = 100;
  private static final int FEWEST_NEW_ROWS = 50;
  private static final double STEADY = 1.25;

  /** The rows that one build gave, and those of the largest table that it read. */
  public record Build(long rows, String input, long inputRows) {
    private double ratio() {
      return (double) rows / inputRows;
    }

    private Build since(Build before) {
      return new Build(rows - before.rows, input, inputRows - before.inputRows);
    }
  }

  /**
   * What a build did that the earlier ones did not.
   *
   * @param loses whether it gave too few rows, and not too many
   */
  public record Change(Finding.Severity severity, boolean loses, String message) {}

  /** The history that is stored, unless it is that of another query. */
  public static JoinGuard of(@Nullable String stored, String query) {
    String digest = Digest.of(List.of(query));
    JoinGuard guard =
        stored != null && stored.startsWith("{") ? Json.read(stored, JoinGuard.class) : null;
    return guard != null && guard.sql.equals(digest) ? guard : new JoinGuard(digest, List.of());
  }

  /** The history with one more build. A build over the same counts says nothing new. */
  public JoinGuard with(Build build) {
    if (build.inputRows == 0 || builds.contains(build)) {
      return this;
    }
    return new JoinGuard(
        sql,
        Stream.concat(builds.stream().skip(Math.max(0, builds.size() + 1 - MOST)), Stream.of(build))
            .toList());
  }

  /** Whether a query can merge rows, so that their number need not follow its input's. */
  public enum Shape {
    ROW_BY_ROW,
    MERGING,
    /** The rows are those of a join before they are summed, where a second partner may be meant. */
    SUMMED
  }

  public Optional<Change> judge(Build now, Shape shape) {
    List<Build> earlier = builds.stream().filter(each -> each.input.equals(now.input)).toList();
    if (earlier.isEmpty() || now.inputRows == 0) {
      return Optional.empty();
    }
    return inNewRows(now, earlier, shape).or(() -> inAll(now, earlier, shape));
  }

  /** Whether a build's extra rows may be those that its input has lost, had it kept them. */
  public boolean mayKeepDeleted(Build now) {
    long added = builds.isEmpty() ? 0 : now.since(builds.get(builds.size() - 1)).inputRows;
    return added <= 0 || (now.rows > now.inputRows && (now.rows - now.inputRows) * 20 < added);
  }

  /** A fault in the latest delivery hardly shows in the totals of a long history. */
  private static Optional<Change> inNewRows(Build now, List<Build> earlier, Shape shape) {
    List<Build> steps =
        IntStream.range(1, earlier.size())
            .mapToObj(index -> earlier.get(index).since(earlier.get(index - 1)))
            .filter(step -> step.inputRows >= FEWEST_NEW_ROWS)
            .toList();
    Build step = now.since(earlier.get(earlier.size() - 1));
    if (steps.size() < FEWEST - 1 || step.inputRows < FEWEST_NEW_ROWS) {
      return Optional.empty();
    }
    double lowest = steps.stream().mapToDouble(Build::ratio).min().orElseThrow();
    double highest = steps.stream().mapToDouble(Build::ratio).max().orElseThrow();
    boolean paired = lowest >= 0.97 && highest <= 1;
    if (lowest <= 0 || highest > lowest * STEADY || (shape != Shape.ROW_BY_ROW && !paired)) {
      return Optional.empty();
    }
    // Which rows pass a filter, or how many partners they have, is a matter of chance.
    double margin =
        paired ? 1.08 : Math.max(1.35, 1 + 5 / Math.sqrt(Math.min(1, lowest) * step.inputRows));
    if (step.ratio() <= highest * margin && step.ratio() >= lowest / margin) {
      return Optional.empty();
    }
    return Optional.of(
        new Change(
            Finding.Severity.HOLD,
            step.ratio() < lowest,
            String.format(
                Locale.ROOT,
                step.rows < 0
                    ? "%s has lost %d rows, where the %d new ones of %s were expected to add about %d. %s"
                    : "%s has gained %d rows from the %d new ones of %s, where about %d were expected. %s",
                subject(shape),
                Math.abs(step.rows),
                step.inputRows,
                now.input,
                Math.round((lowest + highest) / 2 * step.inputRows),
                cause(step.ratio() > highest))));
  }

  private static Optional<Change> inAll(Build now, List<Build> earlier, Shape shape) {
    Build last = earlier.get(earlier.size() - 1);
    double lowest = earlier.stream().mapToDouble(Build::ratio).min().orElseThrow();
    double highest = earlier.stream().mapToDouble(Build::ratio).max().orElseThrow();
    boolean enough = earlier.size() >= FEWEST;
    if (lowest == 1 && highest == 1) {
      if (now.rows == now.inputRows || (!enough && last.rows < FEWEST_ROWS)) {
        return Optional.empty();
      }
      // A few rows without a partner are everyday, but a row that comes twice is counted twice.
      long lost = now.inputRows - now.rows;
      long added = now.inputRows - last.inputRows;
      boolean strong =
          (lost < 0 && shape != Shape.SUMMED)
              || Math.abs(lost) * 20 >= (added > 0 ? added : now.inputRows);
      return Optional.of(change(now, last, shape, enough && strong, "one row for each"));
    }
    // A model that aggregates does not follow its input, and then the ratio says nothing.
    boolean follows =
        highest <= lowest * STEADY && earlier.stream().map(Build::rows).distinct().count() > 2;
    double margin = Math.max(1.1, Math.pow(highest / lowest, 3));
    boolean fansOut = now.ratio() > highest * margin && now.rows > last.rows;
    boolean loses = now.ratio() < lowest / margin;
    if (!enough || !follows || last.rows < FEWEST_ROWS || !(fansOut || loses)) {
      return Optional.empty();
    }
    return Optional.of(
        change(
            now,
            last,
            shape,
            fansOut || now.rows * margin < last.rows,
            String.format(Locale.ROOT, "%.2f to %.2f rows for each", lowest, highest)));
  }

  private static Change change(Build now, Build last, Shape shape, boolean holds, String usual) {
    long expected = Math.round(last.ratio() * now.inputRows);
    return new Change(
        holds ? Finding.Severity.HOLD : Finding.Severity.WARN,
        now.rows < expected,
        "%s has %d rows from the %d of %s, where %d were expected: earlier builds gave %s. %s"
            .formatted(
                subject(shape),
                now.rows,
                now.inputRows,
                now.input,
                expected,
                usual,
                cause(now.rows > expected)));
  }

  private static String subject(Shape shape) {
    return shape == Shape.SUMMED ? "The join that it sums" : "It";
  }

  private static String cause(boolean more) {
    return more
        ? "A join may fan out, on a key that now comes twice."
        : "A join may lose the rows whose key has no partner.";
  }
}
