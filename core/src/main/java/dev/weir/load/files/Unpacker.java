package dev.weir.load.files;

import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.project.loads.FileOrigin.Format;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes files ready for the engine, in one pass that also digests them and counts their lines.
 *
 * <p>The engine could unpack them itself, but it takes a truncated zstd file for a whole one, does
 * not check gzip's checksum, and knows few encodings.
 *
 * @param format null if each file's name tells it
 */
public record Unpacker(@Nullable Format format, Charset encoding, Cancellation cancellation) {
  private static final int BUFFER_BYTES = 256 << 10;
  private static final long BATCH_BYTES = 64L << 20;

  /** Cuts a list into the runs of files whose unpacked copies may lie on disk at one time. */
  public static List<List<SourceFile>> batches(List<SourceFile> files) {
    int workers = Runtime.getRuntime().availableProcessors();
    List<List<SourceFile>> batches = new ArrayList<>();
    int start = 0;
    long bytes = 0;
    for (int end = 1; end <= files.size(); end++) {
      bytes += files.get(end - 1).stamp().size();
      if (end == files.size() || (bytes >= BATCH_BYTES && (end - start) % workers == 0)) {
        batches.add(files.subList(start, end));
        start = end;
        bytes = 0;
      }
    }
    return batches;
  }

  /** Throws {@link BadFileException} if the file cannot be unpacked or decoded. */
  public Content unpack(SourceFile file, Scratch scratch) {
    FileKind kind = FileKind.of(file);
    Format found = format == null ? kind.format() : format;
    boolean recode = found != Format.PARQUET && !encoding.equals(StandardCharsets.UTF_8);
    Path copy = recode || kind.isPacked() ? scratch.newFile() : null;
    try (ContentStream content = new ContentStream(file, kind, cancellation);
        LineCounter text =
            new LineCounter(
                copy == null
                    ? OutputStream.nullOutputStream()
                    : new FileOutputStream(copy.toFile()))) {
      if (recode) {
        Writer writer = new OutputStreamWriter(text, StandardCharsets.UTF_8);
        new InputStreamReader(content, encoding.newDecoder()).transferTo(writer);
        writer.flush();
      } else {
        transfer(file, content, text);
      }
      Path path = copy == null ? file.path() : copy;
      return new Content(file, found, path, content.digest(), text.lines(), text.isRegular());
    } catch (CharacterCodingException failure) {
      throw new BadFileException(
          ErrorCode.UNREADABLE_FILE,
          Location.of(file.name()),
          "The file is not " + encoding + " text.",
          "Set 'from.encoding' to the encoding that it has.");
    } catch (IOException failure) {
      throw file.cannotRead(failure);
    }
  }

  /** The digest that {@link #unpack} gives; of a broken archive, that of its stored bytes. */
  public String digest(SourceFile file) {
    try {
      return digest(file, FileKind.of(file));
    } catch (BadFileException broken) {
      return digest(file, new FileKind(file.name(), FileKind.Packing.NONE, ""));
    }
  }

  private String digest(SourceFile file, FileKind kind) {
    try (ContentStream content = new ContentStream(file, kind, cancellation)) {
      transfer(file, content, OutputStream.nullOutputStream());
      return content.digest();
    } catch (IOException failure) {
      throw file.cannotRead(failure);
    }
  }

  private static void transfer(SourceFile file, InputStream from, OutputStream to)
      throws IOException {
    byte[] buffer = new byte[(int) Math.min(BUFFER_BYTES, 4096 + 4 * file.stamp().size())];
    for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
      to.write(buffer, 0, count);
    }
  }
}
