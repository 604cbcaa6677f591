package dev.weir.ops;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.util.Objects.requireNonNull;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Writes a small project that builds at once: a load with its data, a seed, models and tests. */
public final class NewProject {
  private static final List<String> FILES =
      List.of(
          "dbt_project.yml",
          "loads/raw.yml",
          "landing/orders/2026-01.csv",
          "seeds/customers.csv",
          "models/sales.sql",
          "models/revenue.sql",
          "models/schema.yml");
  private static final String GIT_IGNORE = ".gitignore";

  private NewProject() {}

  /**
   * Writes the project into a folder, which may exist already. If any of its files does, nothing is
   * written; only a .gitignore, as a new repository may have, is simply left as it is.
   *
   * @return the files written, relative to the folder
   */
  public static List<String> create(Path folder) {
    List<String> taken =
        FILES.stream().filter(file -> Files.exists(folder.resolve(file), NOFOLLOW_LINKS)).toList();
    if (!taken.isEmpty()) {
      throw Problem.of(
              ErrorCode.INVALID_ARGUMENT, "%s already has %s.", folder, String.join(", ", taken))
          .withHint("Nothing was written. Name a new folder: weir init NAME")
          .toException();
    }
    List<String> files = new ArrayList<>(FILES);
    if (!Files.exists(folder.resolve(GIT_IGNORE), NOFOLLOW_LINKS)) {
      files.add(GIT_IGNORE);
    }
    String name = projectName(folder);
    try {
      for (String file : files) {
        Path path = folder.resolve(file);
        Files.createDirectories(path.getParent());
        Files.writeString(path, template(file).replace("PROJECT_NAME", name), CREATE_NEW);
      }
    } catch (IOException failure) {
      throw Problem.of(ErrorCode.STORAGE_ERROR, "Cannot write a project in %s.", folder)
          .withDetails(List.of(failure.toString()))
          .withHint("Name a folder that you may write to.")
          .toException(failure);
    }
    return files;
  }

  /** The folder's name as a name that dbt accepts, in quotes, since it may be a word like "no". */
  private static String projectName(Path folder) {
    String name =
        String.valueOf(folder.getFileName()).toLowerCase(Locale.ROOT).replaceAll("\\W+", "_");
    return '"' + (name.matches("[a-z].*") ? name : "project_" + name) + '"';
  }

  private static String template(String file) throws IOException {
    // Maven leaves a file named .gitignore out of the jar.
    String resource = "starter/" + (file.equals(GIT_IGNORE) ? "gitignore" : file);
    try (InputStream content = requireNonNull(NewProject.class.getResourceAsStream(resource))) {
      return new String(content.readAllBytes(), UTF_8);
    }
  }
}
