package dev.weir.ops.lineage;

import dev.weir.base.Mask;
import dev.weir.engine.lineage.Influence;
import dev.weir.model.lineage.TableLineage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A part of the lineage, or all of it.
 *
 * @param subject what was asked about; null for everything
 * @param tables the subject's and those that the links reach, with just the columns that they reach
 * @param upstream the links that lead to the subject, the nearest first
 * @param indirectUpstream for a column, the links that decide the rows that it is computed over
 * @param indirectDownstream for a column, those to the tables that read rows which it decides
 */
public record LineageReport(
    @Nullable Place subject,
    List<Table> tables,
    List<Link> upstream,
    List<Link> downstream,
    List<Link> indirectUpstream,
    List<Link> indirectDownstream) {
  /**
   * @param column null for the table as a whole, or its rows
   */
  public record Place(String table, @Nullable String column) {
    @Override
    public String toString() {
      return column == null ? table : table + "." + column;
    }
  }

  /**
   * @param influences none between tables
   */
  public record Link(Place from, Place to, List<Influence> influences) {}

  /**
   * @param rows the columns that filter, join, group or sort its rows
   * @param unknown why this may not be all
   */
  public record Table(
      String name,
      TableLineage.Kind kind,
      List<String> reads,
      List<Field> columns,
      List<Input> rows,
      @Nullable String unknown) {}

  /**
   * @param unknown why it may have more sources
   */
  public record Field(String name, List<Input> sources, List<Tag> pii, @Nullable String unknown) {}

  /** A column that is read, and what for. */
  public record Input(String table, String column, List<Influence> influences) {}

  /** A pii tag, and the column that it was set on. */
  public record Tag(String table, String column, @Nullable String subject, @Nullable Mask mask) {}
}
