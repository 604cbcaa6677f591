package dev.weir.model.statement;

import dev.weir.base.RelationName;
import dev.weir.engine.TypedRows;
import dev.weir.engine.sql.DottedName;
import dev.weir.write.Annotations;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs COMMENT ON for the lake's tables, views and columns. */
record Comments(Desk desk, Statement statement) {
  /** Empty if the comment is on something else. */
  Optional<TypedRows> run() {
    boolean onColumn = statement.has(1, "on", "column");
    DottedName written = statement.name(3).orElse(null);
    if (written == null
        || !(onColumn || statement.has(1, "on", "table") || statement.has(1, "on", "view"))
        || (onColumn && written.parts().size() == 1)
        || !statement.has(written.next(), "is")
        || written.next() + 1 == statement.size()) {
      return Optional.empty();
    }
    return desk.find(onColumn ? written.qualifier() : written)
        .map(
            relation -> {
              RelationName name = relation.name();
              String text = desk.text(statement.part(written.next() + 1, statement.size()));
              return desk.change(
                  List.of(name),
                  () -> {
                    if (onColumn) {
                      Annotations.commentOnColumns(
                          desk.stage(), name, Map.of(written.last(), text));
                    } else {
                      Annotations.comment(desk.stage(), name, text);
                    }
                  });
            });
  }
}
