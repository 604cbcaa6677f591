package dev.weir.lake;

import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.view.ViewMetadata;

/** A published relation's metadata file as Iceberg reads it, for handing on to another engine. */
public final class WholeMetadata {
  private WholeMetadata() {}

  public static TableMetadata of(LakeTable table) {
    return table.metadata().current();
  }

  public static ViewMetadata of(LakeView view) {
    return view.metadata().current();
  }
}
