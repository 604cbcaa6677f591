package dev.weir.load.read;

import dev.weir.base.Json;
import dev.weir.engine.BeyondEngine;
import dev.weir.load.files.BadFileException;
import dev.weir.load.files.Content;
import dev.weir.load.files.Place;
import dev.weir.load.files.Scratch;
import dev.weir.load.files.SourceFile;
import dev.weir.load.files.Unpacker;
import dev.weir.project.loads.FileOrigin.Format;
import dev.weir.project.loads.TextOptions;
import java.nio.file.Files;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Outlines files on a cluster. Each row is a file's number and its {@link Outline}.
 *
 * @param orders for each part, the {@link FileOrder} of each of its files
 */
record OutlineTask(List<List<String>> orders, Aim aim) implements Cluster.Task {
  /** Far more than the search for a header looks at. */
  private static final long HEAD_LINES = 2_000;

  /** What is wanted of the files. */
  enum Aim {
    OUTLINES,
    DIGESTS
  }

  @Override
  public int parts() {
    return orders.size();
  }

  @Override
  public Iterator<@Nullable Object[]> rows(int part, Cluster.Store store) {
    return orders.get(part).stream()
        .map(text -> Json.read(text, FileOrder.class))
        .map(order -> new @Nullable Object[] {order.number(), Json.write(outline(order, store))})
        .iterator();
  }

  private Outline outline(FileOrder order, Cluster.Store store) {
    SourceFile file = order.file(store);
    try (Scratch scratch = FileOrder.scratch()) {
      if (file.place() instanceof Place.Local local
          && !(Files.isReadable(local.path()) && local.holds(file))) {
        return new Outline.Beyond("the cluster's machines do not have " + order.place());
      }
      try {
        return aim == Aim.DIGESTS
            ? new Outline.Digested(order.unpacker().digest(file))
            : outline(order, file, scratch);
      } catch (BadFileException fault) {
        return new Outline.Bad(order.unpacker().digest(file), fault.problem());
      }
    } catch (BeyondEngine beyond) {
      return new Outline.Beyond(beyond.problem().message());
    }
  }

  private static Outline outline(FileOrder order, SourceFile file, Scratch scratch) {
    Unpacker unpacker = order.unpacker();
    Format format = unpacker.formatOf(file);
    return switch (format) {
      case CSV, TSV -> delimited(order, file, scratch);
      case JSON, JSONL -> JsonSurvey.of(unpacker.unpack(file, scratch), order.settings().records());
      case PARQUET -> {
        // Spark takes a name with a leading underscore for a marker, and passes over the file.
        if (unpacker.isPacked(file) || file.baseName().startsWith("_")) {
          throw new BeyondEngine("the cluster reads no Parquet under a name like " + file.name());
        }
        yield ParquetOutline.of(unpacker.unpack(file, scratch));
      }
      case AVRO, EXCEL, DOCUMENT ->
          throw new BeyondEngine(file.name() + " is not CSV, JSON or Parquet");
    };
  }

  private static Outline delimited(FileOrder order, SourceFile file, Scratch scratch) {
    TextOptions text = order.settings().text();
    long lines = HEAD_LINES + Objects.requireNonNullElse(text.skip(), 0);
    Content content = order.unpacker().beginning(file, scratch, lines);
    Optional<TextLayout> layout = HeaderSearch.find(content, text);
    if (layout.isEmpty() || layout.get().headerLine() > lines / 2) {
      content = order.unpacker().unpack(file, scratch);
      layout = HeaderSearch.find(content, text);
    }
    if (layout.isEmpty()) {
      return new Outline.Empty(content.digest());
    }
    // Its limit on columns also bounds the width of the job that reads the rows.
    Header.Text header = new Header.Text(content, layout.get());
    return new Outline.Delimited(header.layout);
  }
}
