package dev.weir.cli;

/** How a command ended. The first three numbers are dbt's, and the last is the shell's. */
public enum ExitCode {
  DONE(0),
  HELD_OR_FAILED(1),
  COULD_NOT_START(2),
  STOPPED(130);

  private final int number;

  ExitCode(int number) {
    this.number = number;
  }

  public int number() {
    return number;
  }
}
