package dev.weir.base;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** The versions of Weir and of the engine that it was built with. */
public record Versions(String weir, String duckDb) {
  public static final Versions CURRENT = read();

  private static Versions read() {
    try (InputStream text = requireNonNull(Versions.class.getResourceAsStream("versions.txt"))) {
      String[] words =
          new String(text.readAllBytes(), StandardCharsets.UTF_8).strip().split(" ", 2);
      return new Versions(words[0], words[1]);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
