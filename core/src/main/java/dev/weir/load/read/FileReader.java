package dev.weir.load.read;

import dev.weir.base.Cancellation;
import dev.weir.engine.Session;
import dev.weir.load.files.BadFileException;
import dev.weir.load.files.Content;
import dev.weir.load.files.Scratch;
import dev.weir.load.files.SourceFile;
import dev.weir.load.files.Unpacker;
import dev.weir.load.rows.RawTable;
import dev.weir.project.loads.FileOrigin.Format;
import dev.weir.project.loads.TextOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** Reads files of any format into a raw table, as many in one scan as are alike. */
public final class FileReader {
  /** For a caller to whom a file that cannot be read is an error. */
  public static final BiConsumer<FilePart, BadFileException> THROW =
      (part, fault) -> {
        throw fault;
      };

  private final Session session;
  private final RawTable raw;
  private final TextOptions options;
  private final Cancellation cancellation;
  private final ParquetReader parquet;
  private final Map<Integer, Long> rows = new HashMap<>();
  private final Map<Integer, String> delimiters = new HashMap<>();
  private final Map<Integer, FilePart> unnumbered = new HashMap<>();

  public FileReader(Session session, RawTable raw, TextOptions options, Cancellation cancellation) {
    this.session = session;
    this.raw = raw;
    this.options = options;
    this.cancellation = cancellation;
    this.parquet = new ParquetReader(session, raw);
  }

  /** Says which files' headers will be asked for next, so that they can be fetched together. */
  public void expect(List<Content> contents) {
    List<Content> footed = contents.stream().filter(FileReader::hasFooter).toList();
    if (footed.size() > 1) {
      parquet.prefetch(footed);
    }
  }

  private static boolean hasFooter(Content content) {
    return content.format() == Format.PARQUET;
  }

  /** A file's header, unless the file is empty. Throws {@link BadFileException}. */
  public Optional<Header> header(Content content) {
    if (hasFooter(content)) {
      return Optional.of(parquet.header(content));
    }
    return HeaderSearch.find(content, options).map(layout -> new Header.Text(content, layout));
  }

  /**
   * Adds the files' rows to the raw table.
   *
   * @param faults told of each file that cannot be read; none of its rows is added
   */
  public void read(
      List<FilePart> parts, Scratch scratch, BiConsumer<FilePart, BadFileException> faults) {
    for (List<FilePart> alike : groups(parts)) {
      if (alike.get(0).header() instanceof Header.Text header) {
        TextReader reader = textReader(header, alike);
        rows.putAll(reader.readQuickly(alike));
        List<FilePart> rest = new ArrayList<>();
        for (FilePart part : alike) {
          delimiters.put(part.delivery(), header.layout.dialect().delimiter());
          if (rows.containsKey(part.delivery())) {
            unnumbered.put(part.delivery(), part);
          } else {
            rest.add(part);
          }
        }
        rows.putAll(reader.readExactly(rest, scratch, faults));
      } else {
        for (FilePart part : alike) {
          rows.put(part.delivery(), ((Header.Parquet) part.header()).rows);
          unnumbered.put(part.delivery(), part);
        }
        parquet.read(alike, faults.andThen((part, fault) -> rows.remove(part.delivery())));
      }
    }
    parts.forEach(part -> part.content().file().requireUntouched());
  }

  /**
   * Sees that the rows of some deliveries have their lines and records, by reading them again.
   *
   * @return whether the raw table has changed
   */
  public boolean number(Collection<Integer> deliveries, Unpacker unpacker, Path scratchDirectory) {
    Map<SourceFile, FilePart> wanted = new LinkedHashMap<>();
    for (int delivery : deliveries) {
      FilePart part = unnumbered.remove(delivery);
      if (part != null) {
        wanted.put(part.content().file(), part);
      }
    }
    for (List<SourceFile> batch : Unpacker.batches(List.copyOf(wanted.keySet()))) {
      try (Scratch scratch = new Scratch(scratchDirectory)) {
        List<FilePart> parts =
            batch.stream()
                .map(wanted::get)
                .map(part -> part.with(unpacker.unpack(part.content().file(), scratch)))
                .toList();
        raw.delete(RawTable.among(parts.stream().map(FilePart::delivery).toList()));
        groups(parts).forEach(alike -> readExactly(alike, scratch));
        batch.forEach(SourceFile::requireUntouched);
      }
    }
    return !wanted.isEmpty();
  }

  /** The number of rows in a delivery, counted apart from the raw table. */
  public long rows(int delivery) {
    return rows.getOrDefault(delivery, 0L);
  }

  /** The delimiter of each delivery that was text. */
  public Map<Integer, String> delimiters() {
    return delimiters;
  }

  private void readExactly(List<FilePart> alike, Scratch scratch) {
    if (alike.get(0).header() instanceof Header.Text header) {
      textReader(header, alike).readExactly(alike, scratch, THROW);
    } else {
      parquet.readExactly(alike);
    }
  }

  private TextReader textReader(Header.Text header, List<FilePart> alike) {
    TextScan scan = new TextScan(header.layout, alike.get(0).slots(), options);
    return new TextReader(session, raw, scan, cancellation);
  }

  private static Collection<List<FilePart>> groups(List<FilePart> parts) {
    return parts.stream()
        .collect(
            Collectors.groupingBy(
                part -> List.of(part.slots(), form(part.header())),
                LinkedHashMap::new,
                Collectors.toList()))
        .values();
  }

  private static Object form(Header header) {
    return header instanceof Header.Text text ? text.layout : ((Header.Parquet) header).columns;
  }
}
