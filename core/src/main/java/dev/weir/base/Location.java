package dev.weir.base;

/**
 * A place in one of the user's files.
 *
 * @param file the path as it is shown: relative to the project where the file lies inside it
 * @param line counted from 1, or 0 for the file as a whole
 */
public record Location(String file, int line) {
  public static Location of(String file) {
    return new Location(file, 0);
  }

  @Override
  public String toString() {
    return line > 0 ? file + ":" + line : file;
  }
}
