package dev.weir.benchmark.claims;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The suite's projects and scripts, which lie beside its classes. */
final class Texts {
  /** The models that follow the incremental one, parents first. */
  static final List<String> SUMMARIES = List.of("monthly_chapters", "weekly_regions", "alerts");

  private Texts() {}

  static String read(String name) throws IOException {
    try (InputStream text = Texts.class.getResourceAsStream(name)) {
      return new String(text.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  /** The files of the models and their tests, which Weir and dbt share. */
  static List<String> models() {
    return List.of(
        "models/schema.yml",
        "models/claim_lines.sql",
        "models/monthly_chapters.sql",
        "models/weekly_regions.sql",
        "models/alerts.sql");
  }
}
