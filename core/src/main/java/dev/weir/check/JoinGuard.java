package dev.weir.check;

import dev.weir.base.Digest;
import dev.weir.base.Finding;
import dev.weir.base.Json;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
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
  private static final double STEADY = 1.25;

  /** The rows that one build gave, and those of the largest table that it read. */
  public record Build(long rows, String input, long inputRows) {
    private double ratio() {
      return (double) rows / inputRows;
    }
  }

  /** What a build did that the earlier ones did not. */
  public record Change(Finding.Severity severity, String message) {}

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

  public Optional<Change> judge(Build now) {
    List<Build> earlier = builds.stream().filter(each -> each.input.equals(now.input)).toList();
    if (earlier.isEmpty() || now.inputRows == 0) {
      return Optional.empty();
    }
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
      boolean strong = lost < 0 || lost * 20 >= (added > 0 ? added : now.inputRows);
      return Optional.of(change(now, last, enough && strong, "one row for each"));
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
            fansOut || now.rows * margin < last.rows,
            String.format(Locale.ROOT, "%.2f to %.2f rows for each", lowest, highest)));
  }

  private static Change change(Build now, Build last, boolean holds, String usual) {
    long expected = Math.round(last.ratio() * now.inputRows);
    return new Change(
        holds ? Finding.Severity.HOLD : Finding.Severity.WARN,
        "It has %d rows from the %d of %s, where %d were expected: earlier builds gave %s. %s"
            .formatted(
                now.rows,
                now.inputRows,
                now.input,
                expected,
                usual,
                now.rows > expected
                    ? "A join may fan out, on a key that now comes twice."
                    : "A join may lose the rows whose key has no partner."));
  }
}
