package dev.weir.engine;

import dev.weir.base.RelationName;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What the statements of hooks and macros need of a session besides queries. Nothing here changes
 * the lake. Each method that takes a statement takes one, with no closing semicolon.
 */
public interface Scripting extends Names {
  /** Begins the name of each schema that holds working tables. Listings leave those out. */
  String WORK_PREFIX = "__weir_";

  /** The name by which SQL calls the lake. */
  String database();

  /** Runs a statement. One that changes rows and returns none gives the column {@code Count}. */
  TypedRows run(String statement);

  /** Makes or drops something that all sessions share, such as a macro or an attached database. */
  void define(String statement);

  /** Runs a SET, RESET, USE or PRAGMA. */
  TypedRows configure(String statement);

  /** Has each session that opens from now on run a statement first. */
  void repeatInLaterSessions(String statement);

  /** Whether an extension can be loaded with no download. */
  boolean hasExtension(String name);

  /** The namespace that a schema's name means. Empty if it lies outside the lake. */
  Optional<String> namespace(List<String> parts);

  /** The defaults and constraints of a working table, which has a schema to itself. */
  TableRules rulesOf(RelationName workTable);

  /** Makes sure that a sequence exists, and that its next value lies above a query's number. */
  void advanceSequence(String sequence, String highestQuery);

  /** From now on, all sessions read a file or a folder from another place. */
  void redirect(Path named, Path actual);
}
