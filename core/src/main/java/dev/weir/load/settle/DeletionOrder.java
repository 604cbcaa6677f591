package dev.weir.load.settle;

import static dev.weir.load.rows.RawTable.DELETION;
import static dev.weir.load.rows.RawTable.DELIVERY;
import static dev.weir.load.rows.RawTable.ROW;
import static dev.weir.load.rows.RawTable.SEQUENCE;

import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.load.typing.TypedRows;
import dev.weir.write.Keying;
import org.jspecify.annotations.Nullable;

/**
 * Places among its key's versions a deletion that comes with the key alone, such as a tombstone. It
 * gets the greatest {@code order_by} that came before it, and so wins as the later of equals.
 */
public final class DeletionOrder {
  private DeletionOrder() {}

  /**
   * @param stored the stored rows' key and order, under their present names; null if there are none
   */
  public static TypedRows apply(
      Session session, TypedRows rows, Keying keying, @Nullable String stored) {
    String order = keying.orderSql(session.dialect());
    if (order == null) {
      return rows;
    }
    String bare = "from (%s) where %s and %s is null".formatted(rows.readable(), DELETION, order);
    if (session.number("select count(*) " + bare) == 0) {
      return rows;
    }
    String versions =
        "select %s, %s, %s from (%s)"
            .formatted(Sql.identifiers(keying.columns()), DELIVERY, SEQUENCE, rows.readable());
    if (stored != null) {
      versions += " union all by name select *, -1 as %s from (%s)".formatted(DELIVERY, stored);
    }
    String sameKey = keying.sameKey("deletion", "version", session.dialect());
    session.execute(
        """
        create or replace temp table __weir_deletion_order as
        select deletion.%1$s, max(version.%2$s) as __weir_order
        from (%3$s) as deletion join (%4$s) as version on %5$s
        where (version.%6$s, version.%7$s) <= (deletion.%6$s, deletion.%7$s) group by 1"""
            .formatted(ROW, order, bare, versions, sameKey, DELIVERY, SEQUENCE));
    String type = rows.columns().get(rows.names().indexOf(keying.orderBy())).type();
    String query =
        """
        select * exclude (__weir_order) replace (coalesce(%1$s, __weir_order::%2$s) as %1$s)
        from (%3$s) left join temp.main.__weir_deletion_order using (%4$s)"""
            .formatted(order, type, rows.query(), ROW);
    return rows.withQuery(query);
  }
}
