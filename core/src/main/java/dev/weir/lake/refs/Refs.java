package dev.weir.lake.refs;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.lake.database.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the commits, branches and tags of a whole lake. */
public final class Refs {
  private static final String COMMITS =
      "SELECT id, parent_id, line, run_id, committed_at FROM weir_commits ";

  private final Database database;

  public Refs(Database database) {
    this.database = database;
  }

  /** The branches other than main, by name. */
  public List<Branch> branches() {
    return database.list(
        """
        SELECT name, line, base_commit_id, created_by, created_at,
               (SELECT max(id) FROM weir_commits WHERE line = branch.line) AS head
        FROM weir_branches AS branch ORDER BY name
        """,
        row ->
            new Branch(
                new Line(row.getLong("line"), row.getString("name")),
                row.getLong("base_commit_id"),
                row.getLong("head"),
                row.getString("created_by"),
                Instant.parse(row.getString("created_at"))));
  }

  public Optional<Branch> findBranch(String name) {
    return branches().stream().filter(branch -> branch.name().equals(name)).findFirst();
  }

  /** As {@link #findBranch}, with a problem for the user if there is none. */
  public Branch branch(String name) {
    if (name.equals(Line.MAIN.name())) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "main can be neither merged nor dropped.")
          .withHint("Name one of the branches that `weir branch list` shows.")
          .toException();
    }
    return findBranch(name)
        .orElseThrow(
            () ->
                Problem.of(ErrorCode.STATE_NOT_FOUND, "This lake has no branch '%s'.", name)
                    .withHint(
                        "`weir branch list` lists the branches, and `weir branch create` makes one.")
                    .toException());
  }

  /** The line of a branch that exists, or of main. */
  public Line line(String name) {
    return name.equals(Line.MAIN.name()) ? Line.MAIN : branch(name).line();
  }

  /** The line with an id, unless its branch has been dropped. */
  public Optional<Line> findLine(long id) {
    return Stream.concat(Stream.of(Line.MAIN), branches().stream().map(Branch::line))
        .filter(line -> line.id() == id)
        .findFirst();
  }

  /** The tags, by name. */
  public List<Tag> tags() {
    return database.list(
        "SELECT name, commit_id, created_by, created_at FROM weir_tags ORDER BY name",
        row ->
            new Tag(
                row.getString(1),
                row.getLong(2),
                row.getString(3),
                Instant.parse(row.getString(4))));
  }

  public Optional<Tag> findTag(String name) {
    return tags().stream().filter(tag -> tag.name().equals(name)).findFirst();
  }

  /** As {@link #findTag}, with a problem for the user if there is none. */
  public Tag tag(String name) {
    return findTag(name)
        .orElseThrow(
            () ->
                Problem.of(ErrorCode.STATE_NOT_FOUND, "This lake has no tag '%s'.", name)
                    .withHint("`weir tag list` lists the tags.")
                    .suggesting(name, tags().stream().map(Tag::name).toList())
                    .toException());
  }

  /** The commits of every line, those of dropped branches too, oldest first. */
  public List<Commit> commits() {
    return database.list(COMMITS + "ORDER BY id", Refs::commit);
  }

  /** The commits of one line, oldest first. */
  public List<Commit> commits(long line) {
    return database.list(COMMITS + "WHERE line = ? ORDER BY id", Refs::commit, line);
  }

  /** A commit, unless it has expired. */
  public Optional<Commit> findCommit(long id) {
    return database.first(COMMITS + "WHERE id = ?", Refs::commit, id);
  }

  /** The newest commit that a run made on a line. */
  public Optional<Commit> lastRun(Line line) {
    return database.first(
        COMMITS + "WHERE line = ? AND run_id <> '' ORDER BY id DESC LIMIT 1",
        Refs::commit,
        line.id());
  }

  /** The newest commit of a line, or 0. */
  public long head(Line line) {
    return database.number("SELECT max(id) FROM weir_commits WHERE line = ?", line.id());
  }

  /**
   * Refuses a commit that has expired. The empty lake, 0, never does.
   *
   * @param state what the user knows the commit as, such as "The state after run 7"
   */
  public long requireKept(long commit, String state, Line line) {
    if (commit != 0 && findCommit(commit).isEmpty()) {
      throw expired(state, line.id());
    }
    return commit;
  }

  /**
   * Refuses a run that the lake does not know, if its id says that it is older than what is kept.
   */
  public void refuseIfExpired(String run, Line line) {
    Commit oldest =
        oldestKept(line.id())
            .filter(commit -> commit.parent() != 0 && commit.id() != commit.line())
            .orElse(null);
    if (oldest != null && Times.startOf(run).filter(oldest.time()::isAfter).isPresent()) {
      throw expired("The state after run " + run, line.id());
    }
  }

  /** The commit since which a line has no gap. Tags and branches may keep earlier ones. */
  private Optional<Commit> oldestKept(long line) {
    List<Commit> kept = commits(line);
    int index = kept.size() - 1;
    while (index > 0 && kept.get(index).parent() == kept.get(index - 1).id()) {
      index--;
    }
    return index < 0 ? Optional.empty() : Optional.of(kept.get(index));
  }

  WeirException expired(String state, long line) {
    Problem problem = Problem.of(ErrorCode.STATE_EXPIRED, "%s has expired.", state);
    Commit oldest = oldestKept(line).orElse(null);
    if (oldest == null) {
      return problem.toException();
    }
    return problem
        .withHint(
            "The oldest state kept is that of %s%s, apart from those that `weir tag list` shows."
                .formatted(
                    oldest.time().plusSeconds(1).truncatedTo(ChronoUnit.SECONDS),
                    oldest.run().isEmpty() ? "" : " (run " + oldest.run() + ")"))
        .toException();
  }

  private static Commit commit(ResultSet row) throws SQLException {
    return new Commit(
        row.getLong(1),
        row.getLong(2),
        row.getLong(3),
        row.getString(4),
        Instant.parse(row.getString(5)));
  }
}
