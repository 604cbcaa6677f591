package dev.weir.load;

import dev.weir.base.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A server that starts for the first class to register it, and ends after the last test. */
public final class Served<S extends AutoCloseable> implements BeforeAllCallback {
  private final Starter<S> starter;
  private @Nullable S server;

  /** Starts a server, with its files in a folder. */
  public interface Starter<S> {
    S start(Path folder) throws Exception;
  }

  public Served(Starter<S> starter) {
    this.starter = starter;
  }

  public S get() {
    return Objects.requireNonNull(server);
  }

  @Override
  public void beforeAll(ExtensionContext context) throws Exception {
    if (server == null) {
      Path folder = Files.createTempDirectory("weir-server");
      AutoCloseable ending = () -> end(folder);
      context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).put(this, ending);
      server = starter.start(folder);
    }
  }

  private void end(Path folder) throws Exception {
    if (server != null) {
      server.close();
      server = null;
    }
    Folders.delete(folder);
  }
}
