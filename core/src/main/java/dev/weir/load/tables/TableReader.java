package dev.weir.load.tables;

import dev.weir.base.Finding.Severity;
import dev.weir.base.Json;
import dev.weir.base.LoadMarks;
import dev.weir.engine.Session;
import dev.weir.load.rows.DeliveredNames;
import dev.weir.load.source.Batch;
import dev.weir.load.source.Effect;
import dev.weir.load.source.FeedContext;
import dev.weir.load.source.FeedReader;
import dev.weir.load.tables.SourceTable.Version;
import dev.weir.project.loads.LoadDefinition.Mode;
import dev.weir.project.loads.LoadDefinition.OnFileChange;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the step from the version that was loaded to the chosen one, as one batch. */
final class TableReader implements FeedReader {
  private final Function<Depot, SourceTable> opener;
  private final Depot depot;
  private final FeedContext context;
  private final Session session;
  private @Nullable SourceTable table;

  TableReader(Function<Depot, SourceTable> opener, Depot depot, FeedContext context) {
    this.opener = opener;
    this.depot = depot;
    this.context = context;
    this.session = context.session();
  }

  @Override
  public Optional<Batch> next(@Nullable String from, @Nullable String until) {
    SourceTable source = table == null ? opener.apply(depot) : table;
    table = source;
    Optional<Loaded> loaded = Loaded.read(from);
    if (loaded.filter(each -> each.is(source.chosen())).isPresent()) {
      return Optional.empty();
    }
    Version target =
        Loaded.read(until)
            .flatMap(decided -> source.find(decided.version()).filter(decided::is))
            .orElse(source.chosen());
    Step step =
        new Step(target, target.files(session), new FileRows(context, depot, columnsOf(target)));
    if (from == null || context.load().mode() == Mode.REPLACE) {
      return Optional.of(step.whole());
    }
    Optional<Loaded> same = loaded.filter(each -> each.tableId().equals(target.tableId()));
    Optional<List<TableFile>> before =
        same.flatMap(
            each ->
                each.foundAmong(step.files)
                    .or(() -> source.find(each.version()).map(old -> old.files(session))));
    if (context.load().mode() == Mode.UPSERT) {
      return Optional.of(
          before
              .filter(old -> without(old, step.files).isEmpty() && same.get().hasColumnsOf(target))
              .map(old -> step.batch(step.rows.of(without(step.files, old))))
              .orElseGet(step::whole));
    }
    return Optional.of(
        before
            .map(step::appendedSince)
            .orElseGet(
                () ->
                    step.startingOver(
                        same.isEmpty()
                            ? "It is not the table that was loaded so far"
                            : "It no longer keeps the version that was loaded last")));
  }

  /** Another lake's load has columns whose names this load needs for its own. */
  private List<SourceColumn> columnsOf(Version version) {
    return version.columns(session).stream()
        .map(
            column ->
                LoadMarks.COLUMNS.contains(DeliveredNames.fold(column.name()))
                    ? column.named("_source" + column.name())
                    : column)
        .toList();
  }

  private static List<TableFile> without(List<TableFile> files, List<TableFile> others) {
    Set<String> ids = others.stream().map(TableFile::id).collect(Collectors.toSet());
    return files.stream().filter(file -> !ids.contains(file.id())).toList();
  }

  @Override
  public void close() {
    depot.close();
  }

  /** The batches that can lead to one version. */
  private final class Step {
    private final Version target;
    private final List<TableFile> files;
    private final FileRows rows;

    Step(Version target, List<TableFile> files, FileRows rows) {
      this.target = target;
      this.files =
          files.stream()
              .sorted(Comparator.comparingLong(TableFile::added).thenComparing(TableFile::location))
              .toList();
      this.rows = rows;
    }

    Batch batch(String query) {
      String read = rows.inUtc(query);
      long count = session.count(read);
      return Batch.of(
          target.label(), Json.write(Loaded.of(target, files)), read, count, rows.fields());
    }

    Batch whole() {
      Batch batch = batch(rows.of(files)).with(new Effect.Whole());
      Map<String, String> values = new HashMap<>();
      batch.fields().forEach(field -> values.put(DeliveredNames.fold(field.name()), field.value()));
      List<String> key =
          context.load().key().stream()
              .flatMap(part -> Stream.ofNullable(values.get(DeliveredNames.fold(part.name()))))
              .toList();
      // A key that the source lacks is the loader's to report.
      return key.isEmpty() || key.size() < context.load().key().size()
          ? batch
          : batch.with(new Effect.KeepOnly(batch.rows(), key));
    }

    /** Files are rewritten for many reasons, so the rows themselves tell whether any has gone. */
    Batch appendedSince(List<TableFile> old) {
      List<TableFile> gone = without(old, files);
      if (gone.isEmpty()) {
        return batch(rows.of(without(files, old)));
      }
      if (context.load().leniency().onFileChange() == OnFileChange.REPLACE) {
        return whole();
      }
      String came = rows.of(without(files, old));
      String went;
      long removed;
      try {
        went = rows.of(gone);
        removed = session.number("select count(*) from (%s)".formatted(difference(went, came)));
      } catch (Depot.MissingFile cleanedUp) {
        return startingOver("It has replaced files that were loaded, and no longer keeps them");
      }
      return removed == 0 || context.load().leniency().onFileChange() == OnFileChange.APPEND
          ? batch(difference(came, went))
          : startingOver(
              "%,d of the rows loaded from it have been deleted or updated".formatted(removed));
    }

    private String difference(String rows, String others) {
      return "(" + rows + ") except all (" + others + ")";
    }

    Batch startingOver(String cause) {
      Batch batch = whole().with(new Effect.Supersede("true"));
      return context.load().leniency().onFileChange() == OnFileChange.REPLACE
          ? batch
          : batch.with(
              new Effect.Notice(
                  "source_rewritten",
                  Severity.HOLD,
                  "The source cannot be appended. " + cause + ".",
                  "`weir approve` replaces the stored rows with the source's. To follow it always,"
                      + " set 'mode: replace', or 'mode: upsert' with a key."));
    }
  }
}
