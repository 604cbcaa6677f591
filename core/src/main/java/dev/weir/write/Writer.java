package dev.weir.write;

import dev.weir.base.RelationName;
import dev.weir.engine.Session;
import dev.weir.lake.Stage;
import java.util.List;

/**
 * Turns queries into staged changes. The session must read the same stage, and one thread at a time
 * writes any one relation. After a failure, the stage is as it was.
 */
public final class Writer {
  private Writer() {}

  /** Applies a write. One that changes no row of an existing table makes no snapshot. */
  public static WriteResult apply(Session session, Stage stage, RelationName name, Write write) {
    throw new UnsupportedOperationException();
  }

  /** Changes an existing table's columns or partitioning, in the order given. */
  public static void alter(
      Session session, Stage stage, RelationName name, List<SchemaChange> changes) {
    throw new UnsupportedOperationException();
  }

  /** Makes the name a view. The query is bound at once, so its errors show now. */
  public static void defineView(Session session, Stage stage, RelationName name, String query) {
    throw new UnsupportedOperationException();
  }
}
