package dev.weir.jinja.value;

/**
 * One pass over nested values. It counts what it visits, because a small value that shares its
 * parts can unfold into an enormous tree.
 */
public abstract class Walk {
  private int visited;

  protected final void visit(int depth) {
    Sizes.checkNesting(depth);
    // A full collection of small records is still a fair value.
    Sizes.checkItems(++visited / 8.0);
  }
}
