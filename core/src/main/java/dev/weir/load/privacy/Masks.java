package dev.weir.load.privacy;

import static dev.weir.load.rows.RawTable.REASON;
import static dev.weir.load.rows.RawTable.RECORD;

import dev.weir.base.Finding;
import dev.weir.base.Mask;
import dev.weir.base.PiiKey;
import dev.weir.base.PiiTag;
import dev.weir.base.Rows;
import dev.weir.base.Sql;
import dev.weir.load.typing.TypedRows;
import dev.weir.write.Rules;
import java.util.ArrayList;
import java.util.List;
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

  /** An expression over one column, masked as that column is. */
  public String masked(String column, String value) {
    Mask mask = byColumn.get(column);
    return mask == null ? value : mask.sql(value);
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
    List<String> replaced = new ArrayList<>();
    for (String column : byColumn.keySet()) {
      String name = Sql.identifier(column);
      replaced.add(masked(column, name) + " as " + name);
    }
    replaced.add(encrypted(RECORD) + " as " + RECORD);
    replaced.add(withoutValues(REASON) + " as " + REASON);
    return rows.withQuery(
        "select * replace (%s) from (%s)".formatted(String.join(", ", replaced), rows.query()));
  }

  /** An expression for a reason, less what it quotes. */
  public static String withoutValues(String reason) {
    return """
        case when %1$s is null or %2$s or regexp_full_match(%1$s, %3$s) then %1$s
          else regexp_extract(%1$s, %3$s) || '***' || regexp_extract(%1$s, %4$s, 1) end"""
        .formatted(
            reason, Rules.isReason(reason), Sql.literal(BEFORE_VALUE), Sql.literal(AFTER_VALUE));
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
