package dev.weir.cli;

import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** The part of {@code weir serve} that listens. The server module has the one implementation. */
public interface WebServer {
  /** Returns once requests are answered. */
  Running start(Hosting hosting);

  /** What a process of {@link Hosting#queryProcess} does until its input ends. */
  void answerQueries(Hosting hosting, InputStream input, OutputStream output);

  /** A server that listens until it is closed. */
  interface Running extends AutoCloseable {
    Addresses addresses();

    @Override
    void close();
  }

  /**
   * Where a server is reached.
   *
   * @param link the address with the token that was generated, or null if none was
   */
  record Addresses(String url, @Nullable String link) {}
}
