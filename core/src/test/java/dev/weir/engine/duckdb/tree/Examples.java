package dev.weir.engine.duckdb.tree;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;

/**
 * The examples in a file of the folder lineage: its paragraphs, after the one that explains them.
 */
public final class Examples {
  private Examples() {}

  public static Stream<String> in(String name) throws IOException {
    try (InputStream file = Examples.class.getResourceAsStream("/lineage/" + name)) {
      String text = new String(file.readAllBytes(), StandardCharsets.UTF_8);
      return Stream.of(text.strip().split("\n\n", -1)).skip(1);
    }
  }
}
