package dev.weir.lake;

import dev.weir.base.RelationName;
import dev.weir.lake.iceberg.TableState;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.apache.iceberg.Table;

/** One state of an Iceberg table. */
public final class LakeTable extends RelationState implements Relation {
  LakeTable(RelationName name, String token, Content content, Supplier<Provenance> provenance) {
    super(name, token, content, provenance);
  }

  /** The Iceberg table, for reading only. {@link LocalFiles#path} gives the path of its files. */
  public Table table() {
    return metadata().readOnly(name().toString(), LocalFiles.IO);
  }

  /** The live rows, with no scan. Unknown only once an outside writer has left delete files. */
  public OptionalLong rowCount() {
    Long rows = content().summary().get().rows();
    return rows == null ? OptionalLong.empty() : OptionalLong.of(rows);
  }

  @Override
  TableState metadata() {
    return (TableState) super.metadata();
  }
}
