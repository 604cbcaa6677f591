package dev.weir.lake.locks;

/** Something that is held until it is closed, or until its process dies. */
@FunctionalInterface
public interface Hold extends AutoCloseable {
  @Override
  void close();
}
