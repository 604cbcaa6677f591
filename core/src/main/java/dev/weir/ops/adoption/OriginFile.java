package dev.weir.ops.adoption;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The file that tables are adopted from. */
public record OriginFile(Path path, Format format) {
  private static final String SQLITE_START = "SQLite format 3\0";

  /** What the file holds: the tables, or an Iceberg catalog of them. */
  public enum Format {
    DUCKDB,
    SQLITE
  }

  /** Finds the file that a path or a SQLite URI names, in JDBC's form or in PyIceberg's. */
  public static OriginFile locate(String written, Path workingDirectory) {
    String plain = written.replaceFirst("^(jdbc:sqlite:|sqlite:///)", "");
    Matcher scheme = Pattern.compile("^(jdbc:\\w+:|md:|[\\w+]+://)").matcher(plain);
    if (scheme.find()) {
      // Only the scheme is shown, since the rest may hold a password.
      throw Problem.of(
              ErrorCode.NOT_SUPPORTED, "Importing from '%s' is not supported.", scheme.group())
          .withHint("Name a DuckDB file, or the SQLite file of an Iceberg catalog.")
          .toException();
    }
    Path path = workingDirectory.resolve(plain).normalize();
    if (!Files.isRegularFile(path)) {
      throw Problem.of(ErrorCode.UNREADABLE_FILE, "There is no file %s.", path)
          .withHint("Name a DuckDB file, or the SQLite file of an Iceberg catalog.")
          .toException();
    }
    try (InputStream content = Files.newInputStream(path)) {
      String start =
          new String(content.readNBytes(SQLITE_START.length()), StandardCharsets.ISO_8859_1);
      if (!start.equals(SQLITE_START) && !start.startsWith("DUCK", Long.BYTES)) {
        throw Problem.of(
                ErrorCode.UNREADABLE_FILE, "%s is neither a DuckDB file nor a SQLite file.", path)
            .toException();
      }
      return new OriginFile(path, start.equals(SQLITE_START) ? Format.SQLITE : Format.DUCKDB);
    } catch (IOException failure) {
      throw Problem.of(ErrorCode.UNREADABLE_FILE, "The file cannot be read: %s", failure)
          .toException(failure);
    }
  }
}
