package dev.weir.project;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The files that lie beside these tests. */
final class Fixtures {
  private Fixtures() {}

  static Path path(String name) {
    try {
      return Path.of(Fixtures.class.getResource(name).toURI());
    } catch (URISyntaxException failure) {
      throw new IllegalStateException(failure);
    }
  }

  /** The lines of a file, less its comments. */
  static List<String> lines(String name) throws IOException {
    return Files.readAllLines(path(name)).stream().filter(line -> !line.startsWith("#")).toList();
  }
}
