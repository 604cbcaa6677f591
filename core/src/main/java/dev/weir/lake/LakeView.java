package dev.weir.lake;

import dev.weir.base.EngineKind;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.lake.iceberg.ViewState;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.iceberg.view.SQLViewRepresentation;

/** One state of an Iceberg view. */
public final class LakeView extends RelationState implements Relation {
  LakeView(RelationName name, String token, Content content, Supplier<Provenance> provenance) {
    super(name, token, content, provenance);
  }

  /** The only engine that may run its SQL. */
  public EngineKind engine() {
    return ViewState.engineOf(properties());
  }

  /**
   * The query, in its engine's dialect. A view that has none in that dialect is refused by name.
   */
  public String sql() {
    List<SQLViewRepresentation> queries = metadata().queries();
    for (SQLViewRepresentation query : queries) {
      if (query.dialect().equalsIgnoreCase(engine().word())) {
        return query.sql();
      }
    }
    throw Problem.of(
            ErrorCode.NOT_SUPPORTED,
            "The view %s has no query in DuckDB's dialect, only in: %s.",
            name(),
            queries.stream().map(SQLViewRepresentation::dialect).collect(Collectors.joining(", ")))
        .withHint("Read its tables instead, or have the engine that made it store it as a table.")
        .toException();
  }

  @Override
  ViewState metadata() {
    return (ViewState) super.metadata();
  }
}
