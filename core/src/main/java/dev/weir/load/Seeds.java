package dev.weir.load;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.base.Rows;
import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.load.files.Content;
import dev.weir.load.files.Scratch;
import dev.weir.load.files.SourceFile;
import dev.weir.load.files.Unpacker;
import dev.weir.load.privacy.Forgotten;
import dev.weir.load.privacy.Masks;
import dev.weir.load.read.FilePart;
import dev.weir.load.read.FileReader;
import dev.weir.load.read.Header;
import dev.weir.load.read.ReadOptions;
import dev.weir.load.rows.RawTable;
import dev.weir.load.typing.Conventions;
import dev.weir.load.typing.SeedTypes;
import dev.weir.load.typing.Target;
import dev.weir.load.typing.TypedRows;
import dev.weir.project.loads.FileOrigin.Format;
import dev.weir.project.loads.Setting;
import dev.weir.project.loads.TextOptions;
import dev.weir.project.manifest.Seed;
import dev.weir.write.Layout;
import dev.weir.write.Write;
import dev.weir.write.Writer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns a seed's file into its table, with dbt's types and a load's care for values. */
public final class Seeds {

  private Seeds() {}

  /** Replaces the seed's table, and returns the number of its rows. It sets no provenance. */
  public static long load(Seed seed, LoadContext context) {
    Session session = context.session();
    SourceFile file = SourceFile.of(seed.file(), context.projectDirectory());
    TextOptions options = options(seed);
    Unpacker unpacker = new Unpacker(Format.CSV, options.encoding(), context.cancellation());
    RawTable raw = new RawTable(session);
    FileReader reader =
        new FileReader(
            session, raw, unpacker, ReadOptions.forText(options, context.cancellation()));
    LoadColumns columns = new LoadColumns(List.of(), ColumnMemory.empty());
    try (Scratch scratch = new Scratch(context.scratchDirectory())) {
      Content content = unpacker.unpack(file, scratch);
      Header header = reader.header(content, scratch).orElseThrow(() -> empty(file).toException());
      FilePart part = new FilePart(0, content, header, columns.admit(header.names()));
      reader.read(List.of(part), scratch, FileReader.THROW);
    }
    Map<String, Target> declared = new HashMap<>();
    seed.columnTypes()
        .forEach(
            (column, type) -> {
              Setting setting = new Setting(column, type, Location.of(file.name()));
              // As in dbt, types set for a whole folder may name columns that this seed lacks.
              if (columns.has(column)) {
                declared.put(
                    columns.resolve(column, setting),
                    SeedTypes.declared(session, setting, columns.slotOf(column)));
              }
            });
    Conventions conventions =
        new Conventions(Conventions.Style.SEED, options, reader.readings().delimiters());
    SeedTypes types = new SeedTypes(session, raw, conventions);
    TypedRows rows = types.apply(columns.withTargets(declared, raw));
    long unreadable = session.count(rows.unreadable());
    if (unreadable > 0) {
      reader.number(List.of(0), context.scratchDirectory());
      rows = types.apply(columns.withTargets(declared, raw));
      Rows examples =
          UnreadableRows.examples(session, rows.unreadable(), Masks.NONE)
              .values()
              .iterator()
              .next();
      throw unreadable(file, unreadable, examples).toException();
    }
    String query = "select " + Sql.identifiers(rows.names()) + " from (" + rows.query() + ")";
    return Writer.apply(
            session,
            context.stage(),
            seed.relation(),
            new Write.Replace(
                Forgotten.without(session, context.stage(), seed, query), Layout.DEFAULT))
        .inserted();
  }

  /** A comma is also what dbt assumes when nothing is said, so another may be found instead. */
  private static TextOptions options(Seed seed) {
    String delimiter = seed.delimiter();
    if (!TextOptions.canDelimit(delimiter)) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG,
              "A seed's delimiter must be one character, not '%s'.",
              delimiter)
          .withHint("For a tab, write \"\\t\" in double quotes.")
          .toException();
    }
    return new TextOptions(
        StandardCharsets.UTF_8,
        delimiter.equals(",") ? null : delimiter,
        "\"",
        "\"",
        0,
        List.of(),
        null,
        List.of(),
        TextOptions.EmptyRows.KEPT);
  }

  private static Problem empty(SourceFile file) {
    return Problem.of(ErrorCode.INVALID_DATA, "The seed is empty.")
        .at(Location.of(file.name()))
        .withHint("Give it at least a header that names its columns.");
  }

  private static Problem unreadable(SourceFile file, long count, Rows examples) {
    String line = String.valueOf(examples.values().get(0).get(0));
    return Problem.of(
            ErrorCode.INVALID_DATA,
            "%s. Unreadable rows in this seed: %d.",
            examples.values().get(0).get(1),
            count)
        .at(new Location(file.name(), Integer.parseInt(line)))
        .withDetails(
            examples.values().stream()
                .skip(1)
                .map(row -> "line " + row.get(0) + ": " + row.get(1))
                .toList())
        .withHint(
            "Mend the file, whose first line is its header, or its column_types or delimiter.");
  }
}
