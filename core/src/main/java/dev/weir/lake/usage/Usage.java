package dev.weir.lake.usage;

/**
 * What some steps have used together.
 *
 * @param bytesRead an estimate from above, as in {@link dev.weir.base.Traffic}
 */
public record Usage(long steps, long milliseconds, long bytesRead, long bytesWritten) {
  public static final Usage NONE = new Usage(0, 0, 0, 0);

  public Usage plus(Usage other) {
    return new Usage(
        steps + other.steps,
        milliseconds + other.milliseconds,
        bytesRead + other.bytesRead,
        bytesWritten + other.bytesWritten);
  }
}
