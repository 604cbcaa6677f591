package dev.weir.lake;

import dev.weir.base.RelationName;
import java.util.Map;
import org.apache.iceberg.Schema;

/** One state of an Iceberg view. */
public final class LakeView implements Relation {
  /** The query, in DuckDB's dialect. A view that has none in that dialect is refused by name. */
  public String sql() { throw new UnsupportedOperationException(); }
  @Override public RelationName name() { throw new UnsupportedOperationException(); }
  @Override public String token() { throw new UnsupportedOperationException(); }
  @Override public String dataVersion() { throw new UnsupportedOperationException(); }
  @Override public Provenance provenance() { throw new UnsupportedOperationException(); }
  @Override public Schema schema() { throw new UnsupportedOperationException(); }
  @Override public Map<String, String> properties() { throw new UnsupportedOperationException(); }
}
