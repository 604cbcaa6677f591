package dev.weir.model.statement;

import com.google.errorprone.annotations.FormatMethod;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.engine.Column;
import dev.weir.engine.EmbeddedSession;
import dev.weir.engine.Scripting;
import dev.weir.engine.Session;
import dev.weir.engine.TypedRows;
import dev.weir.engine.sql.DottedName;
import dev.weir.engine.sql.Rewrite;
import dev.weir.lake.LakeTable;
import dev.weir.lake.Relation;
import dev.weir.lake.Stage;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** What one step's statements work with. */
record Desk(StatementScope scope, Session session, Journal journal) {
  Stage stage() {
    return scope.stage();
  }

  boolean isOnCluster() {
    return !(session instanceof EmbeddedSession);
  }

  /** Only for a step that is not {@link #isOnCluster on a cluster}. */
  Scripting scripting() {
    return ((EmbeddedSession) session).scripting();
  }

  /** Leaves a statement to the engine, which does it outside the lake or says what is wrong. */
  TypedRows pass(Statement statement) {
    return statement.whole().run(scripting()::run);
  }

  /** Has the engine make or drop something that all of its sessions share. */
  TypedRows define(Rewrite statement) {
    return statement.run(
        sql -> {
          scripting().define(sql);
          return TypedRows.NONE;
        });
  }

  /** The value of an expression, such as a string in any kind of quotes. Null is empty. */
  String text(Rewrite expression) {
    return expression
        .run(value -> session.list("select coalesce(" + value + ", '')", row -> row.text(0)))
        .get(0);
  }

  Optional<Relation> find(DottedName name) {
    return session.names().find(name.parts());
  }

  /** Stages a change that gives no rows. */
  TypedRows change(Collection<RelationName> names, Runnable work) {
    return journal.change(
        names,
        () -> {
          work.run();
          return TypedRows.NONE;
        });
  }

  /** A table that was there when its name was looked up, and that is now locked. */
  LakeTable table(RelationName name) {
    return stage()
        .findTable(name)
        .orElseThrow(() -> refusal("The table %s has just been dropped by another step.", name));
  }

  List<Column> columns(LakeTable table) {
    return session.storage().columns(table);
  }

  /** An error of the kind that the engine gives for a table of its own. */
  @FormatMethod
  static RuntimeException refusal(String format, Object... arguments) {
    return Problem.of(ErrorCode.SQL_ERROR, format, arguments).toException();
  }

  static RuntimeException collationRefused() {
    return unsupported("COLLATE on a column", "Say COLLATE in the queries that compare it.");
  }

  static RuntimeException unsupported(String what, String wayOn) {
    return Problem.of(ErrorCode.NOT_SUPPORTED, "%s is not supported.", what)
        .withHint(wayOn)
        .toException();
  }
}
