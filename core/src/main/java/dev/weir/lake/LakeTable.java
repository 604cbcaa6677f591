package dev.weir.lake;

import dev.weir.base.RelationName;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;

/** One state of an Iceberg table. */
public final class LakeTable implements Relation {
  /** The Iceberg table, for reading only. {@link LocalFiles#path} gives the path of its files. */
  public Table table() { throw new UnsupportedOperationException(); }

  /** The live rows, with no scan. Unknown only once an outside writer has left delete files. */
  public OptionalLong rowCount() { throw new UnsupportedOperationException(); }
  @Override public RelationName name() { throw new UnsupportedOperationException(); }
  @Override public String token() { throw new UnsupportedOperationException(); }
  @Override public String dataVersion() { throw new UnsupportedOperationException(); }
  @Override public Provenance provenance() { throw new UnsupportedOperationException(); }
  @Override public Schema schema() { throw new UnsupportedOperationException(); }
  @Override public Map<String, String> properties() { throw new UnsupportedOperationException(); }
}
