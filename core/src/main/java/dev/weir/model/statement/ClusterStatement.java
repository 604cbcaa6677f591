package dev.weir.model.statement;

import dev.weir.base.RelationName;
import dev.weir.engine.TypedRows;
import dev.weir.engine.sql.DottedName;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Runs one statement of a step on Spark, which may read the lake and never writes to it. So each
 * change to a relation of the lake becomes one of Weir's writes, or is refused.
 */
record ClusterStatement(Desk desk, Statement statement) {
  private static final Set<String> QUERIES =
      Set.of("select", "from", "with", "values", "table", "(");
  private static final Set<String> MEANINGLESS =
      Set.of("grant", "revoke", "vacuum", "analyze", "optimize", "refresh");

  /** Whether it changes nothing but the session, which ends with the step. */
  boolean setsUpSession() {
    return Set.of("set", "reset", "declare", "cache", "uncache").contains(statement.word(0))
        || (statement.has(0, "create") && statement.word(kind()).matches("temp(orary)?"));
  }

  StatementResult run() {
    String verb = statement.word(0);
    if (Set.of("insert", "update", "delete", "truncate").contains(verb)) {
      TypedRows rows = new ClusterRowChange(desk, statement).run();
      return new StatementResult(rows, rows.affected());
    }
    return new StatementResult(other(verb), 0);
  }

  private TypedRows other(String verb) {
    if (QUERIES.contains(verb) && RowTarget.in(statement).isEmpty()) {
      return statement.whole().run(desk.session()::typedRows);
    }
    if (MEANINGLESS.contains(verb)) {
      desk.scope().reportMeaningless(verb.toUpperCase(Locale.ROOT));
      return TypedRows.NONE;
    }
    if (setsUpSession()) {
      refuseIfHiding();
      return pass();
    }
    Optional<TypedRows> done =
        switch (verb) {
          case "create" -> create();
          case "drop" -> drop();
          case "alter" -> new Alterations(desk, statement).run();
          case "comment" -> new Comments(desk, statement).run();
          default -> Optional.empty();
        };
    return done.orElseThrow(() -> refusal("This " + verb.toUpperCase(Locale.ROOT) + " statement"));
  }

  static RuntimeException refusal(String what) {
    return Desk.unsupported(
        what + " on Spark",
        "There, statements can query, SET, make temporary views, and CREATE, rename, DROP, INSERT"
            + " INTO, UPDATE and DELETE FROM the lake's tables. For others, use engine: duckdb.");
  }

  /** Later statements would go on reading the lake's relation. */
  private void refuseIfHiding() {
    if (statement.has(kind() + 1, "view")
        && statement.name(kind() + 2).flatMap(desk::find).isPresent()) {
      throw Desk.unsupported(
          "On Spark, a temporary view with the name of a relation", "Give it another name.");
    }
  }

  private int kind() {
    return statement.skip(1, "or", "replace");
  }

  private Optional<TypedRows> create() {
    return switch (statement.word(kind())) {
      case "table", "view" -> new Creations(desk, statement, kind()).run();
      // A namespace of the lake is there as long as it holds a relation.
      case "schema", "database", "namespace" ->
          statement
              .name(statement.skip(kind() + 1, "if", "not", "exists"))
              .map(name -> Stream.concat(name.parts().stream(), Stream.of("")).toList())
              .flatMap(desk.session().names()::place)
              .map(any -> TypedRows.NONE);
      default -> Optional.empty();
    };
  }

  private Optional<TypedRows> drop() {
    if (statement.word(1).matches("temp(orary)?")) {
      return Optional.of(pass());
    }
    Optional<DottedName> written = statement.name(statement.skip(2, "if", "exists"));
    if (written.isEmpty() || !statement.word(1).matches("table|view")) {
      return Optional.empty();
    }
    return new Drops(desk, statement).relation().or(() -> dropAbsent(written.get()));
  }

  /** Only a bare name can be that of a temporary view. */
  private Optional<TypedRows> dropAbsent(DottedName written) {
    if (written.parts().size() == 1) {
      return Optional.of(pass());
    }
    Optional<RelationName> place = desk.session().names().place(written.parts());
    if (place.isPresent() && !statement.has(2, "if", "exists")) {
      throw Desk.refusal("There is no table or view %s.", place.get());
    }
    return place.map(any -> TypedRows.NONE);
  }

  private TypedRows pass() {
    return statement
        .whole()
        .run(
            sql -> {
              desk.session().execute(sql);
              return TypedRows.NONE;
            });
  }
}
