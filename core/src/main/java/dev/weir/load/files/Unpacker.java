package dev.weir.load.files;

import dev.weir.base.Cancellation;
import dev.weir.base.Digest;
import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.project.loads.FileOrigin;
import dev.weir.project.loads.FileOrigin.Format;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes files ready for the engine, in one pass that also digests them and counts their lines.
 *
 * <p>The engine could unpack them itself, but it takes a truncated zstd file for a whole one, does
 * not check gzip's checksum, and knows few encodings.
 *
 * @param format null if each file's name tells it
 * @param folderColumns gives the values of the folders that count as columns
 */
public record Unpacker(
    @Nullable Format format,
    Charset encoding,
    Function<SourceFile, List<FolderColumns.Value>> folderColumns,
    Cancellation cancellation) {
  private static final int BUFFER_BYTES = 256 << 10;
  private static final long BATCH_BYTES = 64L << 20;

  /** For files whose folders give no columns. */
  public Unpacker(@Nullable Format format, Charset encoding, Cancellation cancellation) {
    this(format, encoding, file -> List.of(), cancellation);
  }

  public static Unpacker of(FileOrigin from, Cancellation cancellation) {
    return from.folderColumns()
        ? new Unpacker(from.format(), from.text().encoding(), FolderColumns::of, cancellation)
        : new Unpacker(from.format(), from.text().encoding(), cancellation);
  }

  /** Throws {@link BadFileException} for a kind of file that no load reads. */
  public Format formatOf(SourceFile file) {
    return format == null ? kind(file).format() : format;
  }

  public boolean isPacked(SourceFile file) {
    return kind(file).isPacked();
  }

  public List<FolderColumns.Value> folders(SourceFile file) {
    return folderColumns.apply(file);
  }

  /** Cuts a list into the runs of files whose unpacked copies may lie on disk at one time. */
  public static List<List<SourceFile>> batches(List<SourceFile> files) {
    int workers = Workers.countFor(files);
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
    return beginning(file, scratch, Long.MAX_VALUE);
  }

  /** The same, but of a text only so many lines or a few more. The digest is then of those. */
  public Content beginning(SourceFile file, Scratch scratch, long lines) {
    FileKind kind = kind(file);
    Format found = formatOf(file);
    boolean asItIs = !kind.isPacked() && !recodes(found);
    Path path =
        asItIs && file.place() instanceof Place.Local local ? local.path() : scratch.newFile();
    try {
      return file.place()
          .read(
              file,
              stored -> {
                try (ContentStream content = new ContentStream(file, stored, kind, cancellation);
                    OutputStream copy =
                        asItIs && file.isLocal()
                            ? OutputStream.nullOutputStream()
                            : new FileOutputStream(path.toFile())) {
                  LineCounter text = new LineCounter(copy);
                  copy(
                      file,
                      found,
                      content,
                      found.isText() ? text : copy,
                      () -> text.lines() > lines);
                  boolean regular = found.isText() && text.isRegular();
                  return new Content(
                      file, found, path, digest(file, content), text.lines(), regular);
                }
              });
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

  private FileKind kind(SourceFile file) {
    return format == Format.DOCUMENT ? FileKind.stored(file) : FileKind.of(file);
  }

  private boolean recodes(Format found) {
    return found.isText() && !encoding.equals(StandardCharsets.UTF_8);
  }

  private void copy(
      SourceFile file, Format found, InputStream from, OutputStream to, BooleanSupplier enough)
      throws IOException {
    if (recodes(found)) {
      Writer writer = new OutputStreamWriter(to, StandardCharsets.UTF_8);
      Reader reader = new InputStreamReader(from, encoding.newDecoder());
      char[] buffer = new char[8 << 10];
      for (int count = 0; count >= 0 && !enough.getAsBoolean(); count = reader.read(buffer)) {
        writer.write(buffer, 0, count);
      }
      writer.flush();
    } else {
      transfer(file, from, to, enough);
    }
  }

  /** Where a file's place is part of its rows, the same bytes elsewhere are another delivery. */
  private String digest(SourceFile file, ContentStream content) {
    List<String> place =
        format == Format.DOCUMENT
            ? List.of(file.name())
            : folders(file).stream().map(folder -> folder.name() + "=" + folder.text()).toList();
    return content.digest() + (place.isEmpty() ? "" : "-" + Digest.of(place).substring(0, 16));
  }

  /** The digest that {@link #unpack} gives; of a broken archive, that of its stored bytes. */
  public String digest(SourceFile file) {
    try {
      return digest(file, kind(file));
    } catch (BadFileException broken) {
      return digest(file, FileKind.stored(file));
    }
  }

  private String digest(SourceFile file, FileKind kind) {
    try {
      return file.place()
          .read(
              file,
              stored -> {
                try (ContentStream content = new ContentStream(file, stored, kind, cancellation)) {
                  transfer(file, content, OutputStream.nullOutputStream(), () -> false);
                  return digest(file, content);
                }
              });
    } catch (IOException failure) {
      throw file.cannotRead(failure);
    }
  }

  private static void transfer(
      SourceFile file, InputStream from, OutputStream to, BooleanSupplier enough)
      throws IOException {
    byte[] buffer = new byte[(int) Math.min(BUFFER_BYTES, 4096 + 4 * file.stamp().size())];
    for (int count = 0; count >= 0 && !enough.getAsBoolean(); count = from.read(buffer)) {
      to.write(buffer, 0, count);
    }
  }
}
