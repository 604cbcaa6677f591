package dev.weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.base.Sql;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;

/**
 * All that can be read from the files that Weir keeps in a project, decompressed. It uses none of
 * Weir's own readers, so it also sees hidden rows, statistics and free pages.
 *
 * @param texts by file, in lower case
 */
public record Residue(SortedMap<Path, String> texts) {
  private static final Pattern PACKED =
      Pattern.compile("guard_history\\\\*\":\\\\*\"([A-Za-z0-9+/=]{16,})");

  /** Iceberg cuts the bounds of a text to this length. */
  private static final int BOUND = 16;

  public static Residue in(Path project) {
    SortedMap<Path, String> texts = new TreeMap<>();
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
      for (String folder : List.of("lake", "target", "logs", ".weir")) {
        if (Files.exists(project.resolve(folder))) {
          try (Stream<Path> files = Files.walk(project.resolve(folder))) {
            for (Path file :
                files.filter(Files::isRegularFile).sorted(Comparator.reverseOrder()).toList()) {
              texts.put(project.relativize(file), read(file, duckDb).toLowerCase(Locale.ROOT));
            }
          }
        }
      }
    } catch (IOException | SQLException failure) {
      throw new IllegalStateException(failure);
    }
    return new Residue(texts);
  }

  /** The files that have a text, or as much of it as a statistic keeps, whatever its case. */
  public List<Path> having(String text) {
    String start = text.substring(0, Math.min(BOUND, text.length())).toLowerCase(Locale.ROOT);
    return texts.keySet().stream().filter(file -> texts.get(file).contains(start)).toList();
  }

  private static String read(Path file, Connection duckDb) throws IOException, SQLException {
    String name = file.getFileName().toString();
    byte[] bytes = Files.readAllBytes(file);
    StringBuilder text = new StringBuilder(decoded(bytes));
    if (name.endsWith(".parquet") && new String(bytes, UTF_8).endsWith("PAR1")) {
      for (String function : List.of("read_parquet", "parquet_metadata")) {
        append(
            duckDb,
            "select stored::varchar from %s(%s) as stored"
                .formatted(function, Sql.literal(file.toString())),
            text);
      }
    } else if (name.endsWith(".avro")) {
      try (DataFileStream<Object> records =
          new DataFileStream<>(new ByteArrayInputStream(bytes), new GenericDatumReader<>())) {
        records.forEach(text::append);
      }
    } else if (name.endsWith(".db")) {
      appendCatalog(file, text);
    }
    Matcher packed = PACKED.matcher(text.toString());
    while (packed.find()) {
      try (InputStream history =
          new InflaterInputStream(
              new ByteArrayInputStream(Base64.getDecoder().decode(packed.group(1))))) {
        text.append(new String(history.readAllBytes(), UTF_8));
      } catch (IOException | IllegalArgumentException cutByTheEndOfAPage) {
        // Its row gives it whole.
      }
    }
    return text.toString();
  }

  private static void appendCatalog(Path file, StringBuilder text)
      throws IOException, SQLException {
    try (Connection sqlite = DriverManager.getConnection("jdbc:sqlite:" + file)) {
      StringBuilder tables = new StringBuilder();
      append(sqlite, "select name from sqlite_master where type = 'table'", tables);
      for (String table : tables.toString().lines().toList()) {
        append(sqlite, "select * from " + Sql.identifier(table), text);
      }
    }
  }

  private static void append(Connection connection, String query, StringBuilder text)
      throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(query)) {
      while (row.next()) {
        for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
          Object value = row.getObject(column);
          text.append(value instanceof byte[] bytes ? decoded(bytes) : value).append('\n');
        }
      }
    }
  }

  /** The bytes as text, and whatever gzip members lie among them, in a free page too. */
  private static String decoded(byte[] bytes) {
    StringBuilder text = new StringBuilder(new String(bytes, UTF_8));
    for (int start = 0; start + 2 < bytes.length; start++) {
      if (bytes[start] == 0x1f && bytes[start + 1] == (byte) 0x8b && bytes[start + 2] == 8) {
        try (InputStream member =
            new GZIPInputStream(new ByteArrayInputStream(bytes, start, bytes.length - start))) {
          text.append(new String(member.readAllBytes(), UTF_8));
        } catch (IOException onlyLookedLikeOne) {
          // Other bytes may begin in the same way.
        }
      }
    }
    return text.toString();
  }
}
