package dev.weir.lake;

/** The relations that one run has taken. They are free again on closing, or if its process dies. */
public final class Locks implements AutoCloseable {
  @Override public void close() { throw new UnsupportedOperationException(); }
}
