package dev.weir.jinja.value;

/**
 * One pass over nested values. It counts what it visits, because a small value that shares its
 * parts can unfold into an enormous tree.
 */
public abstract class Walk {
  /** A full collection of small records is still a fair value. */
  private static final int MAX_PARTS = 8 * Sizes.MAX_ITEMS;

  private int visited;

  protected final void visit(int depth) {
    Sizes.checkNesting(depth);
    if (++visited > MAX_PARTS) {
      throw new TemplateException(
          TemplateException.Kind.LIMIT, "a value has more than " + MAX_PARTS + " parts");
    }
  }
}
