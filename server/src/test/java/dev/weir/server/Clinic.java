package dev.weir.server;

import dev.weir.base.Folders;
import dev.weir.cli.Weir;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * One served project with personal data, for all the tests that only look. Its runs are: a first
 * with no tags, a second with them, a job's in which a model failed, and one in which a delivery
 * was held as well. Every personal value has the word {@link #MARK} in it.
 */
public final class Clinic implements ParameterResolver {
  public static final String MARK = "zqx";
  public static final String SECRET = "hunter2-of-the-clinic";

  private record Running(Served served, Path folder) implements AutoCloseable {
    @Override
    public void close() throws IOException {
      served.close();
      Folders.delete(folder);
    }
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == Served.class;
  }

  @Override
  public Served resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return context
        .getRoot()
        .getStore(ExtensionContext.Namespace.GLOBAL)
        .getOrComputeIfAbsent(Clinic.class, any -> start(), Running.class)
        .served();
  }

  private static Running start() {
    try {
      Path folder = Files.createTempDirectory("weir-clinic");
      Map<String, String> environment = new HashMap<>(Served.withTokens(folder).environment());
      environment.put("DBT_ENV_SECRET_PASSWORD", SECRET);
      Weir weir = new Weir(folder, environment);
      Stages.play("clinic", weir);
      return new Running(new Served(weir), folder);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
