package dev.weir.lake.refs;

/**
 * One sequence of lake commits: that of main, or of a branch.
 *
 * @param id 0 for main, and else the id of the branch's first commit, so that a later branch of the
 *     same name is another line
 */
public record Line(long id, String name) {
  public static final Line MAIN = new Line(0, "main");

  public boolean isMain() {
    return id == MAIN.id;
  }
}
