package dev.weir.load.read;

import dev.weir.base.ConnectorModule;
import dev.weir.base.ConnectorModule.Scope;
import dev.weir.load.files.Content;
import dev.weir.load.files.Scratch;
import dev.weir.load.read.Records.Entry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** A sheet's rows as the records of a delimited file, with row numbers for lines. */
record SheetRecords(Content content, ReadOptions options) {
  /** Empty for a sheet that has no value. */
  Optional<TextLayout> layout() {
    Integer skip = options.text().skip();
    List<Workbooks.Line> sample =
        read(
            rows ->
                rows.filter(row -> skip == null || row.number() > skip)
                    .limit(HeaderSearch.SAMPLE_LINES)
                    .toList());
    int width = sample.stream().mapToInt(row -> row.cells().size()).max().orElse(0);
    int margin = sample.stream().mapToInt(SheetRecords::margin).min().orElse(0);
    List<Entry> records = sample.stream().map(row -> entry(row, margin, width)).toList();
    return HeaderSearch.among(records, content, options.text())
        .map(layout -> layout.withMargin(margin));
  }

  NumberedCopy copy(TextScan scan, Scratch scratch) {
    TextLayout layout = scan.layout();
    return read(
        rows ->
            NumberedCopy.write(
                rows.filter(row -> row.number() > layout.headerLine())
                    .map(row -> entry(row, 0, layout.names().size()))
                    .iterator(),
                layout,
                scratch,
                options.cancellation()));
  }

  private <T> T read(Function<Stream<Workbooks.Line>, T> reading) {
    ConnectorModule module = ConnectorModule.named("excel");
    try (Scope ignored = module.enter();
        Workbooks.Cursor sheet = module.service(Workbooks.class).open(content, options)) {
      return reading.apply(Stream.generate(sheet::next).takeWhile(Objects::nonNull));
    }
  }

  private static int margin(Workbooks.Line row) {
    return (int) row.cells().stream().takeWhile(String::isBlank).count();
  }

  private static Entry entry(Workbooks.Line row, int margin, int width) {
    List<String> fields = new ArrayList<>(row.cells());
    fields.addAll(Collections.nCopies(Math.max(0, width - fields.size()), ""));
    List<String> shown = fields.subList(margin, fields.size());
    String text = shown.stream().map(StringEscapeUtils::escapeCsv).collect(Collectors.joining(","));
    return new Entry(row.number(), row.number(), text, shown, false, row.fault());
  }
}
