package dev.weir.base;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectorModuleTest {
  private static final String LISTING = "META-INF/services/" + Deferred.class.getName();

  @TempDir Path modules;

  /** What the module under test offers. */
  public static final class Offer implements Deferred {
    @Override
    public void publish() {}

    @Override
    public void discard() {}
  }

  @Test
  void jarsAreSeenOnlyThroughTheirModule() throws IOException {
    Path jar = Files.createDirectory(modules.resolve("with space")).resolve("offer.jar");
    try (JarOutputStream output = new JarOutputStream(Files.newOutputStream(jar))) {
      output.putNextEntry(new JarEntry(LISTING));
      output.write(Offer.class.getName().getBytes(UTF_8));
    }
    ConnectorModule module = new ConnectorModule("with space", modules);

    assertThat(module.service(Deferred.class)).isInstanceOf(Offer.class);
    try (ConnectorModule.Scope ignored = module.enter()) {
      assertThat(Thread.currentThread().getContextClassLoader().getResource(LISTING)).isNotNull();
    }
    assertThat(Thread.currentThread().getContextClassLoader().getResource(LISTING)).isNull();
  }

  @Test
  void missingModuleIsNamed() {
    assertThatThrownBy(() -> new ConnectorModule("kafka", modules).service(Deferred.class))
        .hasMessageContaining("needs Weir's kafka module, which is not in " + modules);
  }
}
