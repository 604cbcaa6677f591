package dev.weir.load.privacy;

import static dev.weir.load.rows.RawTable.REASON;
import static dev.weir.load.rows.RawTable.RECORD;

import dev.weir.base.Finding;
import dev.weir.base.Mask;
import dev.weir.base.PiiKey;
import dev.weir.base.PiiTag;
import dev.weir.base.Rows;
import dev.weir.engine.LoadDialect;
import dev.weir.engine.SqlDialect;
import dev.weir.load.typing.TypedRows;
import dev.weir.write.Rules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * A load's masks. A row that was split wrongly may have a personal value in any field, so a load
 * that has one mask encrypts whole records, and its reasons quote no value at all.
 *
 * @param byColumn under the columns' stored names
 */
public record Masks(SortedMap<String, Mask> byColumn) {
  public static final Masks NONE = of(List.of());

  /** A reason's words up to where it may begin to quote. */
  private static final String BEFORE_VALUE = "^(column '[^']*': )?[^'(]*";

  private static final String AFTER_VALUE =
      "'( does not fit [^']*| is ambiguous: the .*| is ambiguous: its .*)$";

  public static Masks of(List<PiiTag> tags) {
    return new Masks(PiiTag.masks(tags));
  }

  public boolean isEmpty() {
    return byColumn.isEmpty();
  }

  /** An expression for a column's text, masked as that column is. */
  public String masked(LoadDialect sql, String column, String value) {
    Mask mask = byColumn.get(column);
    return mask == null ? value : sql.common().masked(mask, value, SqlDialect.TEXT);
  }

  /** An expression for raw text, in the form in which it may be stored. */
  public String encrypted(String text) {
    return isEmpty() ? text : PiiKey.ENCRYPT_FUNCTION + "(" + text + ")";
  }

  public String decrypted(String text) {
    return isEmpty() ? text : PiiKey.DECRYPT_FUNCTION + "(" + text + ")";
  }

  /** The rows with no raw value left in their masked columns, their reason or their record. */
  public TypedRows apply(TypedRows rows) {
    if (isEmpty()) {
      return rows;
    }
    LoadDialect sql = rows.sql();
    Map<String, String> replaced = new HashMap<>();
    byColumn.keySet().forEach(name -> replaced.put(name, masked(sql, name, sql.identifier(name))));
    replaced.put(RECORD, encrypted(RECORD));
    replaced.put(REASON, withoutValues(sql, REASON));
    return rows.withValues(replaced);
  }

  /** An expression for a reason, less what it quotes. */
  public static String withoutValues(LoadDialect sql, String reason) {
    return "case when %1$s is null or %2$s or %3$s then %1$s else %4$s || '***' || %5$s end"
        .formatted(
            reason,
            Rules.isReason(reason, sql.common()),
            sql.matchesWhole(reason, BEFORE_VALUE),
            sql.extract(reason, BEFORE_VALUE, 0),
            sql.extract(reason, AFTER_VALUE, 1));
  }

  /** A finding whose example rows, which may be raw, show nothing of the masked columns. */
  public Finding hide(Finding finding) {
    Rows examples = finding.examples();
    List<List<@Nullable String>> shown = new ArrayList<>();
    for (List<@Nullable String> row : examples.values()) {
      List<@Nullable String> cells = new ArrayList<>(row);
      for (int index = 0; index < cells.size(); index++) {
        if (cells.get(index) != null && byColumn.containsKey(examples.columns().get(index))) {
          cells.set(index, "***");
        }
      }
      shown.add(cells);
    }
    return finding.withExamples(new Rows(examples.columns(), shown));
  }
}
