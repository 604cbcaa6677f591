package dev.weir.run.alert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cli.Weir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;

/** A project whose commands run by a clock that the test moves. */
public final class Site {
  private final Path folder;
  private final Map<String, String> environment = new HashMap<>();
  private Instant now = Instant.now();

  public Site(Path folder) throws IOException {
    this.folder = folder;
    write("dbt_project.yml", "name: shop\nmodels: {shop: {+materialized: table}}");
  }

  public void write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text + "\n");
  }

  public void set(String variable, String value) {
    environment.put(variable, value);
  }

  public void pass(Duration time) {
    now = now.plus(time);
  }

  /** Runs a command that must end with some code, and gives all that it has printed. */
  public String run(int code, String... arguments) {
    pass(Duration.ofSeconds(1));
    Weir.Result result =
        new Weir(folder, environment, Clock.fixed(now, ZoneOffset.UTC)).run(arguments);
    assertThat(result.code()).as(result.everything()).isEqualTo(code);
    return result.everything();
  }
}
