package dev.weir.load;

import dev.weir.base.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A server that runs while the tests of one class do. */
@SuppressWarnings("NullAway.Init")
public final class Served<S extends AutoCloseable> implements BeforeAllCallback, AfterAllCallback {
  private final Starter<S> starter;
  private Path folder;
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
    folder = Files.createTempDirectory("weir-server");
    server = starter.start(folder);
  }

  @Override
  public void afterAll(ExtensionContext context) throws Exception {
    if (server != null) {
      server.close();
    }
    Folders.delete(folder);
  }
}
