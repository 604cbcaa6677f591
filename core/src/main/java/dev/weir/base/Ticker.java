package dev.weir.base;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Repeats some work on a thread of its own, with a pause before each time. */
public final class Ticker implements AutoCloseable {
  private final Semaphore wakeUps = new Semaphore(0);
  private final Thread thread;
  private volatile boolean closed;

  /** The work must throw nothing. */
  public Ticker(String name, Duration pause, Runnable work) {
    thread = new Thread(() -> repeat(pause, work), name);
    thread.setDaemon(true);
  }

  public Ticker start() {
    thread.start();
    return this;
  }

  /** Ends the present pause, or else the next one, at once. */
  public void wake() {
    wakeUps.release();
  }

  /** Returns once the work has been done for the last time. */
  @Override
  public void close() {
    closed = true;
    wake();
    try {
      thread.join();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void repeat(Duration pause, Runnable work) {
    try {
      while (!closed) {
        if (wakeUps.tryAcquire(pause.toNanos(), TimeUnit.NANOSECONDS)) {
          wakeUps.drainPermits();
        }
        if (!closed) {
          work.run();
        }
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
