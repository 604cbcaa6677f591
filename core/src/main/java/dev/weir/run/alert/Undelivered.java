package dev.weir.run.alert;

import java.time.Duration;

/** An attempt to deliver a message has failed. Its text shows no URL's path and no password. */
public final class Undelivered extends Exception {
  private static final long serialVersionUID = 1L;

  /** What the failure means for later attempts. */
  public enum Reach {
    /** The receiver is away or set up wrongly, so its other messages wait too. */
    CHANNEL,
    /** This message may be taken later. */
    MESSAGE,
    /** This message will never be taken. */
    FINAL
  }

  private final Reach reach;
  private final Duration pause;

  public Undelivered(Reach reach, String cause) {
    this(reach, cause, Duration.ZERO);
  }

  /**
   * @param pause how long the receiver has asked to be left alone
   */
  Undelivered(Reach reach, String cause, Duration pause) {
    super(cause);
    this.reach = reach;
    this.pause = pause;
  }

  Reach reach() {
    return reach;
  }

  Duration pause() {
    return pause;
  }
}
