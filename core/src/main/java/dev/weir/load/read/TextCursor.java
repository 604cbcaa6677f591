package dev.weir.load.read;

import dev.weir.load.files.Content;
import dev.weir.load.read.Records.Entry;
import dev.weir.load.rows.Edge;
import dev.weir.project.loads.TextOptions;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of a delimited file, split exactly as for a {@link NumberedCopy}. */
final class TextCursor implements RowTask.Cursor {
  private final TextLayout layout;
  private final TextOptions options;
  private final FieldMap byPlace;
  private final Lines lines;
  private final Iterator<Entry> records;
  private final Ends ends = new Ends();

  TextCursor(Content content, Outline.Delimited outline, TextOptions options) {
    this.layout = outline.layout();
    this.options = options;
    if (!HeaderSearch.find(content, options).equals(Optional.of(layout))) {
      throw content.file().changed();
    }
    Header header = new Header.Text(content, layout);
    List<Integer> places = IntStream.range(0, header.names().size()).boxed().toList();
    this.byPlace = FieldMap.of(new FilePart(0, content, header, places), layout);
    this.lines = new Lines(content);
    this.records = NumberedCopy.rows(content, layout, options, lines);
  }

  @Override
  public RowTask.@Nullable Split next() {
    if (!records.hasNext()) {
      return null;
    }
    Entry record = records.next();
    ends.add(record);
    String reason = NumberedCopy.reason(record, layout);
    if (!reason.isEmpty()) {
      return new RowTask.Split(record.firstLine(), reason, record.text(), List.of());
    }
    int width = layout.names().size();
    @Nullable String[] fields = new String[width];
    long joined = width - 1L;
    for (int index = 0; index < Math.min(width, record.fields().size()); index++) {
      String field = record.fields().get(index);
      fields[index] = field.isEmpty() ? null : field;
      joined += field.length();
    }
    boolean isPlain = record.fields().size() == width && record.text().length() == joined;
    return new RowTask.Split(
        record.firstLine(), null, isPlain ? null : record.text(), Arrays.asList(fields));
  }

  @Override
  public List<Edge> edges() {
    return ends.suspects(0, byPlace, options.nulls());
  }

  @Override
  public void close() {
    lines.close();
  }
}
