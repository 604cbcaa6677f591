package dev.weir.engine;

import dev.weir.base.RelationName;
import dev.weir.lake.Relation;
import java.util.List;
import java.util.Optional;

/** What the dotted names in a session's statements mean in the lake. */
public interface Names {
  /** The view property with the database name that the view's SQL calls the lake by. */
  String DATABASE_PROPERTY = "weir.database";

  /** The lake's relation that a name means here, unless a temporary table or view hides it. */
  Optional<Relation> find(List<String> parts);

  /** Where in the lake a new relation of a name belongs. Empty if it belongs outside the lake. */
  Optional<RelationName> place(List<String> parts);
}
