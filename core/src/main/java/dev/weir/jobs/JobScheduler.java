package dev.weir.jobs;

import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.Event;
import dev.weir.base.Ticker;
import dev.weir.base.WeirException;
import dev.weir.engine.duckdb.DuckDbStartup;
import dev.weir.lake.Lake;
import dev.weir.lake.LakeSettings;
import dev.weir.lake.Relations;
import dev.weir.lake.jobs.JobStore;
import dev.weir.lake.locks.LakeLocks;
import dev.weir.lake.locks.NamedLocks;
import dev.weir.run.Runner;
import dev.weir.run.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Fires the jobs of a project until it is closed. Any number may share a lake.
 *
 * <p>A round costs one query. Only the jobs for which something has changed or come due are looked
 * at, each on a thread of its own, so that a slow source holds up no other job.
 */
public final class JobScheduler implements AutoCloseable {
  private static final Duration ROUND = Duration.ofMillis(250);
  private static final Duration ERA = Duration.ofSeconds(30);
  private static final Duration PROJECT_CHECK = Duration.ofSeconds(2);
  private static final Duration LONGEST_PROJECT_CHECK = Duration.ofSeconds(20);
  private static final Duration LEADERSHIP = Duration.ofSeconds(1);
  private static final Duration AFTER_TROUBLE = Duration.ofSeconds(2);
  private static final long GRACE_SECONDS = 10;

  private final Setup setup;
  private final Executor executor;
  private final Dispatcher dispatcher;
  private final Ticker ticker = new Ticker("scheduler", ROUND, this::round);
  private final Cancellation closing = new Cancellation();
  private final Set<Cancellation> chores = ConcurrentHashMap.newKeySet();
  private final Map<String, Duty> duties = new HashMap<>();
  private final Map<String, JobLoop> loops = new LinkedHashMap<>();
  private final Pace era = new Pace();
  private final Pace leadership = new Pace();
  private final Duty rounds = new Duty("The scheduler");
  private final Breakage breakage;
  private final Outage outage;
  private @Nullable ProjectVersion version;
  private @Nullable Lake catalog;
  private @Nullable NamedLocks locks;
  private List<Object> identity = List.of();
  private boolean leads;
  private long eras;

  /**
   * What a scheduler works with.
   *
   * @param log hears of each firing's start and end, and of trouble
   */
  public record Setup(
      ProjectWatch projects,
      Launcher launcher,
      Clock clock,
      String user,
      Event.Listener log,
      List<Chore> chores,
      JobObserver observer) {
    Workspace workspace(Cancellation cancellation) {
      return new Workspace(projects.current().settings(), log, cancellation, clock, user);
    }
  }

  /** Work that never overlaps itself, and whose trouble is logged once and not on every try. */
  private final class Duty {
    private final String subject;
    private final AtomicBoolean busy = new AtomicBoolean();
    private final Pace pace = new Pace();
    private String trouble = "";

    Duty(String subject) {
      this.subject = subject;
    }

    void start(Executor thread, Runnable work) {
      if (pace.isDue(setup.clock().instant()) && busy.compareAndSet(false, true)) {
        thread.execute(() -> attempt(work));
      }
    }

    private void attempt(Runnable work) {
      try {
        work.run();
        trouble = "";
      } catch (RuntimeException | OutOfMemoryError failure) {
        String cause =
            failure instanceof WeirException known ? known.problem().text() : failure.toString();
        if (!cause.equals(trouble) && !closing.isRequested()) {
          setup.log().on(new Event.Note(subject + " is in trouble, and keeps trying: " + cause));
        }
        trouble = cause;
        if (pace.isDue(setup.clock().instant())) {
          pace.rest(setup.clock().instant(), AFTER_TROUBLE);
        }
      } finally {
        busy.set(false);
      }
    }
  }

  /** Does nothing until {@link #round} is called. */
  JobScheduler(Setup setup, Executor executor) {
    this.setup = setup;
    this.executor = executor;
    this.dispatcher = new Dispatcher(setup, executor, ticker::wake);
    this.breakage = new Breakage(setup, closing);
    this.outage = new Outage(setup, closing);
  }

  public static JobScheduler start(Setup setup) {
    JobScheduler scheduler =
        new JobScheduler(
            setup,
            Executors.newCachedThreadPool(
                work -> {
                  Thread thread = new Thread(work, "job");
                  thread.setDaemon(true);
                  return thread;
                }));
    scheduler.round();
    scheduler.duty("The engine").start(scheduler.executor, scheduler::warmUp);
    scheduler.ticker.start();
    return scheduler;
  }

  /** Stops its runs, whose firings then wait for the next scheduler, and waits for them to end. */
  @Override
  public void close() {
    closing.request();
    chores.forEach(Cancellation::request);
    dispatcher.stop();
    ticker.close();
    if (executor instanceof ExecutorService threads) {
      threads.shutdown();
      try {
        threads.awaitTermination(GRACE_SECONDS, TimeUnit.SECONDS);
      } catch (InterruptedException interrupted) {
        Thread.currentThread().interrupt();
      }
    }
    disconnect();
  }

  void round() {
    rounds.start(
        Runnable::run,
        () -> {
          try {
            lookAround();
            outage.reached();
          } catch (WeirException catalogAway) {
            disconnect();
            if (catalogAway.problem().code() != ErrorCode.ERASURE_UNFINISHED) {
              outage.missed(catalogAway.problem());
            }
            throw catalogAway;
          }
        });
  }

  /** Loads the engine, so that the first file to arrive does not wait for that. */
  private void warmUp() {
    if (setup.projects().version().jobs().stream()
        .anyMatch(job -> job.when().arrival().isPresent())) {
      try (DuckDbStartup engine = setup.workspace(new Cancellation()).startEngine()) {
        engine.bind(Relations.NONE).session().close();
      }
    }
  }

  private void lookAround() {
    Instant now = setup.clock().instant();
    Duty watching = duty("The watch on the project");
    watching.start(
        executor,
        () -> {
          long began = System.nanoTime();
          boolean hasChanged = breakage.check();
          watching.pace.restAfter(
              hasChanged ? System.nanoTime() : began, now, PROJECT_CHECK, LONGEST_PROJECT_CHECK);
        });
    ProjectVersion current = setup.projects().version();
    if (!current.equals(version)) {
      version = current;
      loops.clear();
      current.jobs().forEach(job -> loops.put(job.name(), new JobLoop(job, current, dispatcher)));
    }
    boolean checksItself = leadership.isDue(now);
    if (checksItself && catalog != null && !identity(current.settings().lake()).equals(identity)) {
      disconnect();
    }
    Lake lake = connect(current.settings().lake());
    JobStore store = lake.jobs(Runner.owner(current.settings()));
    if (era.isDue(now)) {
      era.rest(now, ERA);
      eras++;
    }
    if (checksItself) {
      leadership.rest(now, LEADERSHIP);
      lead(current.settings().lake(), store.lockName(Jobs.SERVED));
    }
    if (!loops.isEmpty()) {
      JobLoop.Beat beat = new JobLoop.Beat(store.pulse(), eras, dispatcher.ended());
      loops.forEach(
          (name, loop) -> {
            if (loop.wantsLook(beat, now)) {
              Workspace workspace =
                  new Workspace(
                      current.settings(), setup.log(), closing, setup.clock(), setup.user());
              duty("The job " + name).start(executor, () -> loop.look(workspace, lake, beat));
            }
          });
    }
    if (leads) {
      setup.chores().forEach(chore -> perform(chore, now));
    }
  }

  private void perform(Chore chore, Instant now) {
    Duty duty = duty(chore.name());
    duty.start(
        executor,
        () -> {
          duty.pace.rest(now, chore.every());
          // An engine leaves an action on its cancellation, so one that lasts is not handed out.
          Cancellation own = new Cancellation();
          chores.add(own);
          try {
            closing.check();
            chore.work().accept(setup.workspace(own));
          } finally {
            chores.remove(own);
          }
        });
  }

  private Duty duty(String subject) {
    return duties.computeIfAbsent(subject, Duty::new);
  }

  private Lake connect(LakeSettings settings) {
    if (catalog == null) {
      catalog = Lake.openForWriting(settings);
      catalog.leave();
      identity = identity(settings);
    }
    return catalog;
  }

  /** Tells a local lake from one that has been deleted and made again in its place. */
  private static List<Object> identity(LakeSettings settings) {
    List<Object> keys = new ArrayList<>();
    for (Path path : settings.localPaths()) {
      try {
        keys.add(Files.readAttributes(path, BasicFileAttributes.class).fileKey());
      } catch (IOException gone) {
        keys.add(path);
      }
    }
    return keys;
  }

  private void lead(LakeSettings settings, String name) {
    if (locks != null && !locks.isIntact()) {
      locks.close();
      locks = null;
    }
    if (locks == null) {
      leads = false;
      locks = LakeLocks.open(settings);
    }
    leads = leads || locks.tryLock(List.of(name));
  }

  private void disconnect() {
    try (Lake lake = catalog;
        NamedLocks held = locks) {
      catalog = null;
      locks = null;
      leads = false;
    }
  }
}
