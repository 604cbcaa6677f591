package dev.weir.load.read;

import static dev.weir.load.rows.RawTable.DELIVERY;

import dev.weir.engine.Session;
import dev.weir.load.files.BadFileException;
import dev.weir.load.files.Content;
import dev.weir.load.files.Scratch;
import dev.weir.load.files.SourceFile;
import dev.weir.load.files.Unpacker;
import dev.weir.load.files.Workers;
import dev.weir.load.rows.RawTable;
import dev.weir.load.source.Field;
import dev.weir.project.loads.FileOrigin.Format;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** Has the embedded engine read files of any format, as many in one scan as are alike. */
public final class FileReader implements DeliveryReader {
  /** For a caller to whom a file that cannot be read is an error. */
  public static final BiConsumer<FilePart, BadFileException> THROW =
      (part, fault) -> {
        throw fault;
      };

  private final Session session;
  private final RawTable raw;
  private final Unpacker unpacker;
  private final ReadOptions options;
  private final ParquetReader parquet;
  private final JsonFiles json;
  private final Map<SourceFile, Workers.Result<Documents.Row>> examined = new HashMap<>();
  private final Readings readings = new Readings();
  private final Map<Integer, Long> rows = readings.rows;
  private final Map<Integer, FilePart> unnumbered = new HashMap<>();

  public FileReader(Session session, RawTable raw, Unpacker unpacker, ReadOptions options) {
    this.unpacker = unpacker;
    this.session = session;
    this.raw = raw;
    this.options = options;
    this.parquet = new ParquetReader(session, raw);
    this.json = new JsonFiles(session, options);
  }

  @Override
  public List<List<SourceFile>> batches(List<SourceFile> files) {
    return Unpacker.batches(files);
  }

  @Override
  public Map<SourceFile, Workers.Result<Content>> unpack(List<SourceFile> files, Scratch scratch) {
    return Workers.each(files, file -> unpacker.unpack(file, scratch));
  }

  @Override
  public void expect(List<Content> contents, Scratch scratch) {
    List<Content> footed = contents.stream().filter(it -> it.format() == Format.PARQUET).toList();
    if (footed.size() > 1) {
      parquet.prefetch(footed);
    }
    json.prefetch(
        contents.stream()
            .filter(it -> it.format() == Format.JSON || it.format() == Format.JSONL)
            .toList(),
        scratch);
  }

  /** Looks into the documents whose headers will be asked for next. */
  public void examine(List<Content> contents, Documents documents, Scratch scratch) {
    Map<SourceFile, Content> byFile = new LinkedHashMap<>();
    contents.forEach(content -> byFile.put(content.file(), content));
    examined.putAll(
        Workers.each(
            List.copyOf(byFile.keySet()),
            file -> documents.examine(Objects.requireNonNull(byFile.get(file)), scratch)));
  }

  @Override
  public Optional<Header> header(Content content, Scratch scratch) {
    return switch (content.format()) {
      case CSV, TSV ->
          HeaderSearch.find(content, options.text()).map(it -> new Header.Text(content, it));
      case EXCEL ->
          new SheetRecords(content, options).layout().map(it -> new Header.Text(content, it));
      case PARQUET -> Optional.of(parquet.header(content, scratch));
      case JSON, JSONL -> json.parse(content, scratch).map(it -> new Header.Keyed(content, it));
      case AVRO ->
          Optional.of(
              new Header.Keyed(
                  content, new AvroFile(content, options.cancellation()).parse(scratch)));
      case DOCUMENT ->
          Optional.of(
              new Header.Document(
                  content, Objects.requireNonNull(examined.remove(content.file())).get()));
    };
  }

  @Override
  public void read(
      List<FilePart> parts, Scratch scratch, BiConsumer<FilePart, BadFileException> faults) {
    for (List<FilePart> alike : FilePart.alike(parts)) {
      FilePart first = alike.get(0);
      if (first.header() instanceof Header.Text header) {
        readText(header, alike, scratch, faults);
      } else if (first.header() instanceof Header.Document) {
        alike.forEach(part -> rows.put(part.delivery(), 1L));
        Parsed documents = Documents.gather(alike, scratch);
        insert(alike, documents.rows(), documents.fields(), documents.record());
      } else if (first.header() instanceof Header.Keyed) {
        for (FilePart part : alike) {
          rows.put(part.delivery(), parsed(part).count());
          unnumbered.put(part.delivery(), part);
        }
        insertKeyed(alike, "null");
      } else {
        for (FilePart part : alike) {
          rows.put(part.delivery(), ((Header.Parquet) part.header()).rows);
          unnumbered.put(part.delivery(), part);
        }
        parquet.read(alike, faults.andThen((part, fault) -> rows.remove(part.delivery())));
      }
    }
    parts.forEach(part -> part.content().requireUntouched());
  }

  private void readText(
      Header.Text header,
      List<FilePart> alike,
      Scratch scratch,
      BiConsumer<FilePart, BadFileException> faults) {
    TextReader reader = textReader(header, alike);
    rows.putAll(reader.readQuickly(alike));
    List<FilePart> rest = new ArrayList<>();
    for (FilePart part : alike) {
      readings.split(part, header.layout);
      if (rows.containsKey(part.delivery())) {
        unnumbered.put(part.delivery(), part);
        reader.ends().accept(part, Ends.of(part.content(), header.layout));
      } else {
        rest.add(part);
      }
    }
    rows.putAll(reader.readExactly(rest, scratch, faults));
  }

  private static Parsed parsed(FilePart part) {
    return ((Header.Keyed) part.header()).parsed;
  }

  private void insertKeyed(List<FilePart> alike, String record) {
    Parsed first = parsed(alike.get(0));
    Map<Integer, Integer> deliveries = new TreeMap<>();
    alike.forEach(part -> deliveries.put(parsed(part).file(), part.delivery()));
    String rows =
        "select *, %1$s[list_position(%2$s, %3$s)] as %4$s from (%5$s) where list_contains(%2$s, %3$s)"
            .formatted(
                deliveries.values(), deliveries.keySet(), Parsed.FILE, DELIVERY, first.rows());
    insert(alike, rows, first.fields(), record);
  }

  private void insert(List<FilePart> alike, String rows, List<Field> fields, String record) {
    StringBuilder select =
        new StringBuilder(
            "select %s, %s as %s, %s as %s, %s as %s"
                .formatted(
                    DELIVERY,
                    Parsed.LINE,
                    RawTable.LINE,
                    Parsed.REASON,
                    RawTable.REASON,
                    record,
                    RawTable.RECORD));
    for (int index = 0; index < fields.size(); index++) {
      select.append(", ").append(fields.get(index).into(raw, alike.get(0).slots().get(index)));
    }
    FolderValues.insert(raw, alike, select + " from (" + rows + ")");
  }

  /** It reads them again for that. */
  @Override
  public boolean number(Collection<Integer> deliveries, Path scratchDirectory) {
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
            batch.stream().map(wanted::get).map(part -> again(part, scratch)).toList();
        raw.delete(RawTable.among(parts.stream().map(FilePart::delivery).toList()));
        FilePart.alike(parts).forEach(alike -> readExactly(alike, scratch));
        parts.forEach(part -> part.content().requireUntouched());
      }
    }
    return !wanted.isEmpty();
  }

  private FilePart again(FilePart part, Scratch scratch) {
    Content content = unpacker.unpack(part.content().file(), scratch);
    content.requireUntouched();
    boolean isSpent =
        part.header() instanceof Header.Keyed
            || (part.header() instanceof Header.Parquet header && header.copy != null);
    return part.with(content, isSpent ? header(content, scratch).orElseThrow() : part.header());
  }

  @Override
  public Readings readings() {
    return readings;
  }

  private void readExactly(List<FilePart> alike, Scratch scratch) {
    FilePart first = alike.get(0);
    if (first.header() instanceof Header.Text header) {
      textReader(header, alike).readExactly(alike, scratch, THROW);
    } else if (first.header() instanceof Header.Keyed header) {
      insertKeyed(alike, header.parsed.record());
    } else {
      parquet.readExactly(alike);
    }
  }

  private TextReader textReader(Header.Text header, List<FilePart> alike) {
    TextScan scan = new TextScan(raw.sql(), header.layout, alike.get(0).slots(), options.text());
    return new TextReader(
        session,
        raw,
        scan,
        options,
        (part, ends) ->
            readings.edges.put(
                part.delivery(),
                ends.suspects(
                    part.delivery(), FieldMap.of(part, header.layout), options.text().nulls())));
  }
}
