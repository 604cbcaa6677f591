package dev.weir.lake;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RunRecord;
import dev.weir.lake.audit.AuditEntry;
import dev.weir.lake.audit.AuditLog;
import dev.weir.lake.database.Database;
import dev.weir.lake.refs.Branch;
import dev.weir.lake.refs.Commit;
import dev.weir.lake.refs.Line;
import dev.weir.lake.refs.Names;
import dev.weir.lake.refs.Refs;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Makes, merges and drops branches. None of it copies a data file. */
public final class Branches {
  private final Database database;
  private final Publisher publisher;
  private final Catalog main;
  private final Refs refs;

  Branches(Database database, Catalog main, Publisher publisher) {
    this.database = database;
    this.publisher = publisher;
    this.main = main;
    this.refs = new Refs(database);
  }

  /** Begins a branch at a state of main. */
  public Branch create(String name, LakeVersion from, String user) {
    Names.requireValid(name);
    return database.writeAndGet(
        () -> {
          Names.requireFree(name, refs);
          CatalogState start = main.at(startOf(from.state()));
          Line line = new Line(Catalog.nextCommit(database), name);
          database.execute(
              """
              INSERT INTO weir_branches (name, line, base_commit_id, created_by, created_at)
              VALUES (?, ?, ?, ?, ?)
              """,
              name,
              line.id(),
              line.id(),
              user,
              Instant.now().toString());
          standOn(line, start, CatalogState.empty(start.commit()));
          audit(AuditEntry.Action.BRANCHED, name, user);
          return refs.branch(name);
        });
  }

  /**
   * Publishes on main a stage that holds what a branch has changed. In the same transaction main
   * takes over the branch's decisions and passed tests, and the branch starts again from main.
   *
   * @param branch as it was when the stage was made. If it has moved since, so that a commit of it
   *     would be lost, the result is a conflict.
   */
  public PublishResult merge(Branch branch, Stage stage, RunRecord outcome) {
    Catalog side = main.on(branch.line());
    return publisher.whole(
        stage,
        outcome,
        AuditEntry.Action.MERGED,
        branch.name(),
        () -> refs.branch(branch.name()).equals(branch),
        commit -> {
          CatalogState merged = main.at(commit);
          database.execute("UPDATE weir_decisions SET line = 0 WHERE line = ?", branch.line().id());
          takePasses(branch.line(), new LakeVersion(main, merged));
          standOn(branch.line(), merged, side.current());
        });
  }

  /** Forgets a branch. Its commits and runs stay readable until they expire. */
  public Branch drop(String name, String user) {
    return database.writeAndGet(
        () -> {
          Branch branch = refs.branch(name);
          long line = branch.line().id();
          database.execute(
              "DELETE FROM weir_saved_changes WHERE stage_id IN (SELECT id FROM weir_saved_stages WHERE line = ?)",
              line);
          for (String table :
              List.of(
                  "weir_saved_stages", "weir_decisions", "weir_passed_checks", "weir_branches")) {
            database.execute("DELETE FROM " + table + " WHERE line = ?", line);
          }
          audit(AuditEntry.Action.DROPPED_BRANCH, name, user);
          return branch;
        });
  }

  private long startOf(CatalogState state) {
    if (state.commit() == 0 && state.outside().isEmpty()) {
      return 0;
    }
    Commit commit = main.commitOf(state);
    if (commit.line() != Line.MAIN.id()) {
      throw Problem.of(
              ErrorCode.NOT_SUPPORTED, "A branch starts from main, and not from another branch.")
          .withHint("Name a state of main, or merge that branch first.")
          .toException();
    }
    return commit.id();
  }

  /** Gives a branch a state of main, and main's passed tests, as its new base. */
  private void standOn(Line line, CatalogState state, CatalogState before) {
    long base = main.on(line).appendCopy(before, state);
    database.execute("UPDATE weir_branches SET base_commit_id = ? WHERE line = ?", base, line.id());
    new PassedChecks(database, line).store(new PassedChecks(database, Line.MAIN).read());
  }

  /** Main keeps its own pass of a test that the branch passed on other rows than main now has. */
  private void takePasses(Line line, LakeVersion merged) {
    Map<String, Provenance> passes = new TreeMap<>(new PassedChecks(database, line).read());
    passes.values().removeIf(pass -> !pass.movedInputs(merged).isEmpty());
    new PassedChecks(database, Line.MAIN).store(passes);
  }

  private void audit(AuditEntry.Action action, String name, String user) {
    new AuditLog(database).append(new AuditEntry(Instant.now(), user, action, name, null, name));
  }
}
