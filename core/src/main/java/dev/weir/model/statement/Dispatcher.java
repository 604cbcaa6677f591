package dev.weir.model.statement;

import dev.weir.base.Deferred;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.TypedRows;
import dev.weir.engine.sql.DottedName;
import dev.weir.engine.sql.Rewrite;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sends each statement of one step to what can run it. */
final class Dispatcher {
  private static final Set<String> TRANSACTIONS =
      Set.of("begin", "start", "commit", "end", "rollback", "abort");

  private static final Set<String> QUERIES =
      Set.of("select", "from", "with", "table", "values", "(", "summarize", "pivot", "unpivot");
  private static final Set<String> DESCRIPTIONS = Set.of("describe", "desc", "show");

  private final Desk desk;
  private final Set<String> queries = new LinkedHashSet<>();
  private final List<Deferred> deferred = new ArrayList<>();
  private final SortedSet<RelationName> read = new TreeSet<>();
  private final SortedSet<RelationName> copied = new TreeSet<>();
  private boolean sharesSettings;

  /** What the statement that is running reads. */
  private Set<RelationName> reading = Set.of();

  /** Whether the open transaction has changed something that lies outside the stage. */
  private boolean changedOutside;

  Dispatcher(Desk desk) {
    this.desk = desk;
  }

  List<Deferred> deferred() {
    return List.copyOf(deferred);
  }

  SortedSet<RelationName> read() {
    return new TreeSet<>(read);
  }

  List<String> queries() {
    return List.copyOf(queries);
  }

  SortedSet<RelationName> copied() {
    return new TreeSet<>(copied);
  }

  void shareSettings() {
    sharesSettings = true;
  }

  StatementResult run(Statement statement) {
    String verb = statement.word(0);
    reading =
        Set.of("drop", "alter", "comment").contains(verb)
            ? Set.of()
            : desk.session().analyse(statement.whole().text()).relations();
    read.addAll(reading);
    if (statement.has(0, "set", "variable")) {
      copied.addAll(reading);
    }
    if (QUERIES.contains(verb) || statement.mentions("returning")) {
      queries.add(statement.whole().text());
    }
    if (desk.isOnCluster() && !TRANSACTIONS.contains(verb)) {
      return onCluster(new ClusterStatement(desk, statement));
    }
    int to = verb.equals("copy") ? statement.find(1, "to") : statement.size();
    if (to < statement.size() && !statement.has(1, "from", "database")) {
      TypedRows rows = new Exports(desk, statement, to).run(deferred::add);
      return new StatementResult(rows, rows.affected());
    }
    refuseIfUnsupported(statement);
    List<RowTarget> targets = verb.equals("create") ? List.of() : RowTarget.in(statement);
    if (targets.isEmpty()) {
      return new StatementResult(other(statement), 0);
    }
    TypedRows rows =
        new RowChanges(desk, statement).run(targets).orElseGet(() -> outside(statement));
    return new StatementResult(rows, rows.affected());
  }

  private StatementResult onCluster(ClusterStatement statement) {
    if (sharesSettings && statement.setsUpSession()) {
      throw Desk.unsupported(
          "Setting up a Spark session in on-run-start",
          "Each node has a session of its own. Use 'spark.settings' in weir.yml, or a pre-hook.");
    }
    if (statement.setsUpSession()) {
      changedOutside = true;
      copied.addAll(reading);
    }
    return statement.run();
  }

  private TypedRows other(Statement statement) {
    String verb = statement.word(0);
    if (QUERIES.contains(verb) || DESCRIPTIONS.contains(verb)) {
      return statement.whole().run(desk.session()::typedRows);
    }
    return switch (verb) {
      case "create" -> create(statement);
      case "drop" -> drop(statement);
      case "alter" -> new Alterations(desk, statement).run().orElseGet(() -> outside(statement));
      case "comment" -> new Comments(desk, statement).run().orElseGet(() -> outside(statement));

      case "set", "reset", "use", "pragma" -> configure(statement);
      case "attach", "detach" -> desk.define(statement.whole());
      case "install", "load" -> extend(statement, 1);
      case "force" -> statement.has(1, "install") ? extend(statement, 2) : passOver("CHECKPOINT");
      case "grant", "revoke", "vacuum", "analyze", "analyse", "checkpoint" ->
          passOver(verb.toUpperCase(Locale.ROOT));
      default -> TRANSACTIONS.contains(verb) ? transact(statement) : desk.pass(statement);
    };
  }

  /** Each of these could change a table that only the engine sees, or read a stale one. */
  private static void refuseIfUnsupported(Statement statement) {
    String verb = statement.word(0);
    if (verb.equals("export")
        || verb.equals("import")
        || statement.has(0, "copy", "from", "database")) {
      throw Desk.unsupported(
          "Copying a whole database", "Copy each table with COPY or CREATE TABLE AS.");
    }
    if (verb.equals("prepare")
        || verb.equals("connect")
        || statement.has(0, "update", "extensions")) {
      throw Desk.unsupported(
          verb.equals("update") ? "UPDATE EXTENSIONS" : verb.toUpperCase(Locale.ROOT),
          "Take the statement out, or run its SQL directly.");
    }
    if (statement.has(0, "create")
        && statement.has(statement.skip(1, "or", "replace"), "trigger")) {
      throw Desk.unsupported("A trigger", "Run its statements in a post-hook.");
    }
    if (IntStream.range(0, statement.size())
        .anyMatch(index -> RowTarget.opensPart(statement, index) && statement.has(index, "copy"))) {
      throw Desk.unsupported("COPY inside WITH", "Make it a statement of its own.");
    }
    if (verb.equals("call")
        && Set.of("dbgen", "dsdgen").contains(statement.word(1))
        && !statement.mentions("catalog")) {
      throw Desk.unsupported(
          "A CALL that makes tables in the lake",
          "Attach a database, name it in the call's catalog parameter, and read the tables there.");
    }
    if (verb.equals("explain")
        && Stream.of("create", "alter", "drop", "copy", "attach", "install")
            .anyMatch(word -> statement.find(1, word) < statement.size())) {
      throw Desk.unsupported("EXPLAIN of a change", "Explain its query alone.");
    }
  }

  private TypedRows create(Statement statement) {
    int modifier = statement.skip(1, "or", "replace");
    int scope = statement.skip(statement.skip(modifier, "local"), "global");
    boolean temporary = statement.has(scope, "temp") || statement.has(scope, "temporary");
    int kind =
        statement.skip(
            statement.skip(statement.skip(temporary ? scope + 1 : modifier, "unlogged"), "unique"),
            "recursive");
    switch (statement.word(kind)) {
      case "table", "view" -> {
        Optional<TypedRows> staged =
            temporary ? Optional.empty() : new Creations(desk, statement, kind).run();
        return staged.orElseGet(() -> outside(statement));
      }
      case "index" -> {
        return statement.name(statement.find(kind, "on") + 1).flatMap(desk::find).isPresent()
            ? passOver("An index")
            : outside(statement);
      }
      case "schema" -> {
        return createSchema(statement, kind);
      }
      default -> {
        desk.define(statement.whole());
        copied.addAll(reading);
        if (temporary) {
          share(statement);
        }
        return TypedRows.NONE;
      }
    }
  }

  /** A namespace of the lake is there as long as it holds a relation, so this cannot clash. */
  private TypedRows createSchema(Statement statement, int kind) {
    Rewrite rewrite = statement.whole();
    statement
        .name(statement.skip(kind + 1, "if", "not", "exists"))
        .ifPresent(
            name ->
                desk.scripting()
                    .namespace(name.parts())
                    .map(
                        schema ->
                            Sql.identifier(desk.scripting().database())
                                + "."
                                + Sql.identifier(schema))
                    .ifPresent(
                        schema ->
                            statement.replace(
                                rewrite, 1, name.next(), "schema if not exists " + schema)));
    return desk.define(rewrite);
  }

  private TypedRows drop(Statement statement) {
    Drops drops = new Drops(desk, statement);
    return switch (statement.word(1)) {
      case "table", "view" -> drops.relation().orElseGet(() -> outside(statement));
      case "schema" -> drops.schema();
      case "index" -> dropIndex(statement);
      default -> desk.define(statement.whole());
    };
  }

  /** Only a table outside the lake can have had one. */
  private TypedRows dropIndex(Statement statement) {
    Rewrite rewrite =
        statement.replace(
            statement.whole(), 1, statement.skip(2, "if", "exists"), "index if exists");
    return rewrite.run(desk.scripting()::run);
  }

  private TypedRows transact(Statement statement) {
    Journal journal = desk.journal();
    switch (statement.word(0)) {
      case "begin", "start" -> {
        changedOutside &= journal.inTransaction();
        journal.begin();
      }
      case "commit", "end" -> journal.commit();
      default -> {
        if (!journal.inTransaction()) {
          throw Desk.refusal("ROLLBACK has no BEGIN before it.");
        }
        if (changedOutside || statement.mentions("to")) {
          throw Desk.unsupported(
              "ROLLBACK to a savepoint, or of a change to a temporary table or an attached database,",
              "Make that change before BEGIN.");
        }
        journal.rollback();
      }
    }
    return TypedRows.NONE;
  }

  private TypedRows configure(Statement statement) {
    TypedRows result = statement.whole().run(desk.scripting()::configure);
    if (result.values().isEmpty()) {
      share(statement);
    }
    return result;
  }

  private void share(Statement statement) {
    if (sharesSettings) {
      desk.scripting().repeatInLaterSessions(statement.whole().text());
    }
  }

  private TypedRows extend(Statement statement, int afterVerb) {
    String name =
        statement.name(statement.skip(afterVerb, "and", "load")).map(DottedName::last).orElse("");
    if (name.isEmpty() || !desk.scripting().hasExtension(name)) {
      throw Problem.of(
              ErrorCode.NOT_SUPPORTED,
              "The DuckDB extension '%s' is not installed, and Weir downloads nothing.",
              name)
          .withHint(
              "Take the statement out, or install the extension with DuckDB's own client of the same version. json, parquet and icu are built in.")
          .toException();
    }
    return statement.mentions("load")
        ? desk.scripting().run("load " + Sql.literal(name))
        : TypedRows.NONE;
  }

  private TypedRows outside(Statement statement) {
    changedOutside |= !statement.has(0, "drop");
    copied.addAll(reading);
    return desk.pass(statement);
  }

  private TypedRows passOver(String what) {
    desk.scope().reportMeaningless(what);
    return TypedRows.NONE;
  }
}
