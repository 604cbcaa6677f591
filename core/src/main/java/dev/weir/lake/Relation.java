package dev.weir.lake;

import dev.weir.base.RelationName;
import java.util.Map;
import org.apache.iceberg.Schema;

/** One immutable state of a table or view. Its metadata file is parsed when first needed. */
public sealed interface Relation permits LakeTable, LakeView {
  /** The name, spelt as it is stored. */
  RelationName name();

  /** A cheap value that differs after any change, staged or published. */
  String token();

  /**
   * Moves only when a table's rows or columns do, or a view's definition. Properties whose keys
   * begin with {@code weir.} describe columns, so they count. It is the same before and after
   * publishing, and in every process.
   */
  String dataVersion();

  /** The UUID of the Iceberg table or view, which a rebuild and a rename keep. */
  String identity();

  /** Whether another state has the same name, data, descriptions, layout and provenance. */
  boolean isAlike(Relation other);

  /** How the relation was made. After an outside write it has no fingerprint. */
  Provenance provenance();

  Schema schema();

  Map<String, String> properties();
}
