package dev.weir.lake.database;

import dev.weir.base.Digest;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/**
 * Stores long texts in parts that they share. A load's state lists every file, and each commit has
 * its own, so whole copies would grow with the square of the runs.
 */
public final class LongTexts {
  /** A text up to this length is not worth parting. */
  public static final int LONGEST_WHOLE = 8192;

  private static final int SHORTEST_PART = 2048;

  /** One place in 4,096 has these bits of the hash clear. */
  private static final int BOUNDARY = 0xfff00000;

  private static final String SEPARATOR = ",";

  private final Database database;

  public LongTexts(Database database) {
    this.database = database;
  }

  /** Stores the parts that are new, and gives the text by which {@link #read} finds them. */
  public String write(String text) {
    StringJoiner digests = new StringJoiner(SEPARATOR);
    for (String part : split(text)) {
      String digest = Digest.of(List.of(part)).substring(0, 24);
      if (database.number("SELECT 1 FROM weir_text_parts WHERE digest = ?", digest) == 0) {
        database.execute("INSERT INTO weir_text_parts VALUES (?, ?)", digest, part);
      }
      digests.add(digest);
    }
    return digests.toString();
  }

  public String read(String parts) {
    StringBuilder text = new StringBuilder();
    for (String digest : parts.split(SEPARATOR, -1)) {
      text.append(
          database
              .first(
                  "SELECT part FROM weir_text_parts WHERE digest = ?",
                  row -> row.getString(1),
                  digest)
              .orElseThrow());
    }
    return text.toString();
  }

  /** Deletes the parts that no commit's row names. The caller provides the transaction. */
  public void dropUnused() {
    Set<String> unused =
        new TreeSet<>(database.list("SELECT digest FROM weir_text_parts", row -> row.getString(1)));
    database
        .list(
            "SELECT load_state_parts FROM weir_changes WHERE load_state_parts IS NOT NULL",
            row -> row.getString(1))
        .forEach(parts -> List.of(parts.split(SEPARATOR, -1)).forEach(unused::remove));
    unused.forEach(
        digest -> database.execute("DELETE FROM weir_text_parts WHERE digest = ?", digest));
  }

  /** A part ends where the 32 characters before say so, so an edit moves no later boundary. */
  static List<String> split(String text) {
    List<String> parts = new ArrayList<>();
    int start = 0;
    int hash = 0;
    for (int index = 0; index < text.length(); index++) {
      char letter = text.charAt(index);
      hash = (hash << 1) + Integer.rotateLeft(letter * 0x9e3779b1, 15) * 0x85ebca6b;
      if (index - start >= SHORTEST_PART
          && (hash & BOUNDARY) == 0
          && !Character.isHighSurrogate(letter)) {
        parts.add(text.substring(start, index + 1));
        start = index + 1;
      }
    }
    parts.add(text.substring(start));
    return parts;
  }
}
