package dev.weir.ops.export;

import com.google.errorprone.annotations.FormatMethod;
import dev.weir.base.ConnectorModule;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.ExportFormat;
import dev.weir.engine.Session;
import dev.weir.load.source.DatabaseExport.IfExists;
import dev.weir.ops.Queries;
import dev.weir.run.Workspace;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The rows of one table or query, on their way out of the lake. */
public final class Export {
  /**
   * The table to write, as far as the user has said.
   *
   * @param name null for the name that the source has
   */
  public record Table(@Nullable String name, @Nullable IfExists ifExists) {
    /** Rows that are there stay, unless the user says otherwise. */
    IfExists choice() {
      return ifExists == null ? IfExists.FAIL : ifExists;
    }
  }

  private final Workspace workspace;
  private final List<String> sourceTable;
  private final String source;
  private final @Nullable String run;

  /**
   * @param source a table's name, or a statement that only reads
   * @param run whose staged lake is read; null for what is published
   */
  public Export(Workspace workspace, String source, @Nullable String run) {
    this.workspace = workspace;
    this.sourceTable = Names.parts(source);
    this.source = source;
    this.run = run;
  }

  public Exported to(Destination destination) {
    return destination.isDatabase()
        ? toDatabase(
            new Database(destination.place(), destination.connection(), destination.directory()),
            destination.table())
        : toFile(destination.file(), destination.fileFormat(), destination.table());
  }

  /**
   * Replaces a file, or writes one table of a DuckDB file.
   *
   * @param asked null for the format that the file's name tells
   */
  private Exported toFile(Path path, @Nullable Format asked, Table table) {
    OutputFile file = OutputFile.at(path, workspace.settings().lake());
    Format format = format(path, asked);
    if (format == Format.DUCKDB) {
      DuckDbTable destination = new DuckDbTable(file, duckDbName(table.name()), table.choice());
      return new Exported(read(destination::write), destination.name() + " in " + path, List.of());
    }
    if (table.name() != null || table.ifExists() != null) {
      throw refusal("--table and --if-exists are for a database, and %s is none.", path)
          .withHint("Leave them out: the whole file is replaced.")
          .toException();
    }
    List<String> notes = new ArrayList<>();
    long rows =
        read(
            (session, query) ->
                file.replaceWith(made -> write(session, query, format, made, notes)));
    return new Exported(rows, path.toString(), notes);
  }

  /** Writes one table of a database. */
  private Exported toDatabase(Database database, Table table) {
    String name = table.name() == null ? plainly(sourceName()) : table.name();
    long rows =
        read((session, query) -> database.write(workspace, session, query, name, table.choice()));
    return new Exported(rows, name + " in " + database, List.of());
  }

  private long write(Session session, String query, Format format, Path file, List<String> notes)
      throws IOException {
    try (OutputStream output = Files.newOutputStream(file)) {
      if (format != Format.EXCEL) {
        return session.export(query, ExportFormat.valueOf(format.name()), output);
      }
      String sheet = sourceTable.isEmpty() ? "Sheet1" : sourceName();
      ConnectorModule excel = ConnectorModule.named("excel");
      try (ConnectorModule.Scope ignored = excel.enter()) {
        return excel.service(WorkbookWriter.class).write(session, query, sheet, output, notes::add);
      }
    }
  }

  private long read(BiFunction<Session, String, Long> writer) {
    String statement = Names.statement(source);
    try (Queries queries = Queries.open(workspace, run, source)) {
      return writer.apply(queries.session(), queries.session().asQuery(statement));
    }
  }

  private RelationName duckDbName(@Nullable String table) {
    List<String> parts = table == null ? sourceTable : tableName(table);
    String name = table == null ? sourceName() : parts.get(parts.size() - 1);
    return new RelationName(parts.size() == 1 ? "main" : parts.get(parts.size() - 2), name);
  }

  private String sourceName() {
    if (sourceTable.isEmpty()) {
      throw refusal("The rows of a query need a name in a database.")
          .withHint("Add --table NAME.")
          .toException();
    }
    return sourceTable.get(sourceTable.size() - 1);
  }

  /** A name without quotes takes the case that the database keeps its names in. */
  private static String plainly(String name) {
    return name.matches("\\w+") ? name : Sql.identifier(name);
  }

  private static List<String> tableName(String table) {
    List<String> parts = Names.parts(table);
    if (parts.isEmpty() || parts.size() > 2 || parts.contains("")) {
      throw refusal("--table takes NAME or SCHEMA.NAME, and not '%s'.", table)
          .withHint("Put a name with spaces or signs in double quotes: --table '\"my orders\"'.")
          .toException();
    }
    return parts;
  }

  static Format format(Path path, @Nullable Format asked) {
    Optional<Format> told = Format.of(path);
    if (asked == null) {
      return told.orElseThrow(
          () ->
              refusal("The name %s does not tell a format that Weir writes.", path.getFileName())
                  .withHint(
                      "End it in .csv, .parquet, .xlsx, .duckdb, .json or .arrows, or add --format.")
                  .toException());
    }
    if (told.orElse(asked) != asked) {
      throw refusal(
              "%s is named as a %s file, and %s was asked for.",
              path.getFileName(), told.orElseThrow().word(), asked.word())
          .withHint("Change the name, or leave --format out.")
          .toException();
    }
    return asked;
  }

  @FormatMethod
  private static Problem refusal(String format, @Nullable Object... arguments) {
    return Problem.of(ErrorCode.INVALID_ARGUMENT, format, arguments);
  }
}
