package dev.weir.lake;

import dev.weir.lake.iceberg.TableState;
import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.TableMetadata;

/** Shows one lake's relations in another, short-lived one, and copies no data. */
public final class Loans {
  private Loans() {}

  /**
   * @param folder where a borrowed table's new files go, so that no write reaches the lender
   */
  public static void borrow(Stage stage, Relation relation, Path folder) {
    if (relation instanceof LakeTable table) {
      TableMetadata moved =
          TableMetadata.buildFrom(table.metadata().current())
              .setLocation(folder.toString())
              .build();
      stage.put(
          table.name(),
          null,
          Content.changed(table.warehouse(), null, new TableState(null, moved)),
          List.of());
    } else if (relation instanceof LakeView view) {
      stage.defineView(view.name(), view.sql(), view.schema(), view.properties());
    }
    stage.setProvenance(relation.name(), relation.provenance());
  }
}
