package dev.weir.lake;

import dev.weir.base.Cancellation;
import dev.weir.base.Decision;
import dev.weir.base.RelationName;
import dev.weir.base.RunRecord;
import dev.weir.lake.alerts.AlertStore;
import dev.weir.lake.audit.AuditLog;
import dev.weir.lake.database.Database;
import dev.weir.lake.erasure.Erasures;
import dev.weir.lake.jobs.JobStore;
import dev.weir.lake.locks.Hold;
import dev.weir.lake.locks.LockSpace;
import dev.weir.lake.locks.Presence;
import dev.weir.lake.logs.RunLogs;
import dev.weir.lake.refs.Commit;
import dev.weir.lake.refs.Line;
import dev.weir.lake.refs.Refs;
import dev.weir.lake.refs.Standpoint;
import dev.weir.lake.upkeep.Moments;
import dev.weir.lake.upkeep.Owners;
import dev.weir.lake.upkeep.Upkeep;
import dev.weir.lake.usage.UsageLog;
import dev.weir.lake.warehouse.Warehouse;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An open lake, on main or on one branch. It is thread-safe, and many may be open on the same
 * files.
 */
public final class Lake implements AutoCloseable {
  private final LakeHome home;
  private final Compression compression;
  private final Database database;
  private final Catalog catalog;
  private final SavedStages savedStages;
  private final RunHistory history;
  private final Presence presence;

  /** The past state that stands in for the present, if a reader asked for one. */
  private final @Nullable LakeVersion pinned;

  Lake(LakeHome home, Compression compression, Database database) {
    this(
        home.markedBy(database),
        new Presence(database.locks(), () -> Moments.now(database)),
        compression,
        database,
        Line.MAIN,
        null);
  }

  private Lake(
      LakeHome home,
      Presence presence,
      Compression compression,
      Database database,
      Line line,
      @Nullable LakeVersion pinned) {
    this.pinned = pinned;
    this.home = home;
    this.presence = presence;
    this.compression = compression;
    this.database = database;
    this.catalog = new Catalog(database, home, line);
    this.savedStages = new SavedStages(database, catalog);
    this.history = new RunHistory(database, catalog);
  }

  /** Opens a lake, making it if it is absent and bringing its stored format up to date. */
  public static Lake openForWriting(LakeSettings settings) {
    LakeHome home = LakeHome.of(settings);
    if (!settings.standpoint().branch().equals(Line.MAIN.name()) && home.catalog().isAbsent()) {
      // The branch is refused before a lake is made for it.
      openForReading(settings).close();
    }
    return open(
        home,
        Opening::forWriting,
        database -> {
          home.warehouse().create();
          return new Lake(home, settings.compression(), database)
              .enter(lake -> lake.on(settings.standpoint().branch()));
        });
  }

  /** Opens a lake and creates nothing: an absent lake is an empty one. No build blocks it. */
  public static Lake openForReading(LakeSettings settings) {
    LakeHome home = LakeHome.of(settings);
    return open(
        home,
        Opening::forReading,
        database ->
            new Lake(home, settings.compression(), database)
                .enter(lake -> lake.seenFrom(settings.standpoint())));
  }

  /** A server tries again and again, so a refusal must leave no connection or thread behind. */
  private static Lake open(
      LakeHome home, Function<LakeHome, Database> connect, Function<Database, Lake> enter) {
    try {
      return Opening.closedOnFailure(connect.apply(home), enter);
    } catch (RuntimeException failure) {
      home.warehouse().close();
      throw failure;
    }
  }

  /**
   * The same lake on another branch, or on main. They share a connection: closing one closes both.
   */
  public Lake on(String branch) {
    Line line = refs().line(branch);
    return line.equals(line()) && pinned == null
        ? this
        : new Lake(home, presence, compression, database, line, null);
  }

  /** From here on, upkeep leaves alone whatever this lake may read. */
  private Lake enter(UnaryOperator<Lake> view) {
    try {
      presence.enter();
      erasures().requireAttended();
      warehouse().store().ifPresent(erasures()::reach);
      return view.apply(this);
    } catch (RuntimeException failure) {
      presence.close();
      throw failure;
    }
  }

  private Lake seenFrom(Standpoint standpoint) {
    Lake lake = on(standpoint.branch());
    String state = standpoint.at();
    return state == null
        ? lake
        : new Lake(home, presence, compression, database, lake.line(), lake.at(state));
  }

  /** The line that this reads and writes. */
  public Line line() {
    return catalog.line();
  }

  /** The lake as a commit of any line left it. The commit must not have expired. */
  public LakeVersion at(long commit) {
    return database.read(
        () ->
            new LakeVersion(catalog, catalog.at(refs().requireKept(commit, "That state", line()))));
  }

  /** The lake just before a run's commit. Neither state must have expired. */
  public LakeVersion before(long commit) {
    Commit made = refs().findCommit(refs().requireKept(commit, "That state", line())).orElseThrow();
    return at(refs().requireKept(made.parent(), "The state before run " + made.run(), line()));
  }

  /** The lake by the name of a tag, a branch or a run, or at a time. */
  public LakeVersion at(String state) {
    return new NamedStates(this).find(state);
  }

  /** What readers see now, or the state that the lake was opened for reading at. */
  public LakeVersion current() {
    if (pinned != null) {
      return pinned;
    }
    if (line().isMain()) {
      database.refresh();
    }
    return new LakeVersion(catalog, database.read(catalog::current));
  }

  /** Begins a run's work on the current version. Take the run's locks first. */
  public Stage stage(String runId) {
    return stage(runId, current());
  }

  /** The same on a version that was read after the locks were taken. */
  public Stage stage(String runId, LakeVersion base) {
    return new Stage(runId, base, catalog, compression, savedStages);
  }

  /**
   * Takes all the relations that a run will write, waiting while another run has any of them.
   *
   * @param waiting told once about each run that this one waits for
   */
  public Locks lock(
      String runId,
      String user,
      Set<RelationName> relations,
      Cancellation cancellation,
      Consumer<LockHolder> waiting) {
    warehouse().heed(cancellation);
    LockHolder run =
        new LockHolder(
            runId,
            user,
            ProcessHandle.current().pid(),
            List.copyOf(new TreeSet<>(relations)),
            line().id());
    // Whoever holds those locks may be waiting for the commands that are present.
    Locks locks = presence.absentFor(() -> Locks.take(locks(), run, cancellation, waiting));
    try {
      // An erasure that is recorded after this look sees the locks, and waits for the run.
      erasures().requireFinished();
      savedStages.beginRun();
      return locks;
    } catch (RuntimeException failure) {
      locks.close();
      throw failure;
    }
  }

  /**
   * Makes staged changes visible, all at once and durably. The stage still stands on its old
   * version afterwards, so publish it only once.
   *
   * @param relations what to publish; names that the stage has not changed are passed over
   * @param read what the work was computed from; it must be where the stage saw it
   * @param outcome the run's final record, stored with its commit in the same transaction; unless
   *     the result is {@link PublishResult.Committed} it is not stored
   */
  public PublishResult publish(
      Stage stage, Set<RelationName> relations, Set<RelationName> read, RunRecord outcome) {
    return publish(stage, relations, read, outcome, () -> {});
  }

  /** The same, with more statements for that transaction. If they throw, nothing is published. */
  public PublishResult publish(
      Stage stage,
      Set<RelationName> relations,
      Set<RelationName> read,
      RunRecord outcome,
      Runnable inCommit) {
    return publisher().run(stage, relations, read, outcome, inCommit);
  }

  /**
   * Publishes a stage that undoes runs, if no relation has moved since it was begun.
   *
   * @param undone the ids of those runs
   * @param rejections stored in the same transaction
   */
  public PublishResult publishRollback(
      Stage stage,
      RunRecord outcome,
      List<String> undone,
      List<Decision> rejections,
      Runnable inCommit) {
    return publisher().rollback(stage, outcome, undone, rejections, inCommit);
  }

  private Publisher publisher() {
    return new Publisher(database, catalog, savedStages, history);
  }

  /**
   * The lake as a run left it: its saved stage if it has one, else the lake as of its commit.
   *
   * @param runId an id, as {@link RunHistory#require} gives it for the word {@code last}
   */
  public Relations staged(String runId) {
    Optional<SavedStage> saved = savedStages.ofRun(runId);
    return saved.isPresent() ? saved.get() : new NamedStates(this).after(runId);
  }

  /** The newest saved stage that holds unpublished work on a relation. */
  public Optional<SavedStage> lastSaved(RelationName name) {
    return savedStages.lastWith(name);
  }

  public Warehouse warehouse() {
    return home.warehouse();
  }

  /** The lake's named locks. Those that are taken here end when it closes. */
  public LockSpace locks() {
    return database.locks();
  }

  public RunHistory history() {
    return history;
  }

  public Tidying tidying() {
    return new Tidying(this, database, catalog);
  }

  public Upkeep upkeep() {
    return new Upkeep(database, home, presence, on(Line.MAIN.name()).tidying(), history);
  }

  public Refs refs() {
    return new Refs(database);
  }

  /** Main's branches, whichever line this is on. */
  public Branches branches() {
    return new Branches(database, catalog.on(Line.MAIN), on(Line.MAIN.name()).publisher());
  }

  public Tags tags() {
    return new Tags(database, catalog.on(Line.MAIN));
  }

  public Erasures erasures() {
    return new Erasures(database);
  }

  public LakeStates states() {
    return new LakeStates(database, home, compression);
  }

  public CatalogScrub scrub() {
    return new CatalogScrub(database);
  }

  public UsageLog usage() {
    return new UsageLog(database);
  }

  public Writes writes() {
    return new Writes(database, line());
  }

  public RunLogs logs() {
    return new RunLogs(database);
  }

  /** The jobs of one project and target, on this line. */
  public JobStore jobs(Owners.Owner owner) {
    return new JobStore(database, owner, line());
  }

  /** From here on upkeep waits for nothing of this lake, so only Weir's own tables may be read. */
  public void leave() {
    presence.close();
  }

  public AlertStore alerts(Owners.Owner owner) {
    return new AlertStore(database, owner.project() + "/" + owner.target());
  }

  public AuditLog audit() {
    return new AuditLog(database);
  }

  public Decisions decisions() {
    return new Decisions(database, line());
  }

  public PassedChecks passedChecks() {
    return new PassedChecks(database, line());
  }

  @Override
  public void close() {
    // The locks must go even if a store cannot be left, or upkeep would wait for them for ever.
    Hold runs = history::close;
    Warehouse files = home.warehouse();
    try (database;
        presence;
        runs;
        files) {
      home.lenders().close();
    }
  }
}
