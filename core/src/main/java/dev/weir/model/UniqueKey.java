package dev.weir.model;

import dev.weir.base.ErrorCode;
import dev.weir.base.Finding;
import dev.weir.base.Problem;
import dev.weir.base.Rows;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.Shortcuts;
import dev.weir.lake.LakeTable;
import dev.weir.write.ColumnNames;
import dev.weir.write.DistinctKeys;
import dev.weir.write.Match;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A node's {@code unique_key}, as the parts by which a write matches rows. */
public record UniqueKey(List<Match.Part> parts) {

  public UniqueKey {
    parts = List.copyOf(parts);
  }

  /**
   * @param written each a column, an expression, or several with commas between them
   */
  public static UniqueKey of(List<String> written, List<Column> columns) {
    List<Match.Part> parts = new ArrayList<>();
    for (String entry : written) {
      List<String> texts =
          ColumnNames.findColumn(entry, columns).isPresent() ? List.of(entry) : split(entry);
      texts.forEach(text -> parts.add(part(text.strip(), columns)));
    }
    return new UniqueKey(parts);
  }

  /** The column, if one is the whole key. */
  public Optional<String> soleColumn() {
    return parts.size() == 1 && parts.get(0) instanceof Match.Named named
        ? Optional.of(named.column())
        : Optional.empty();
  }

  /** Fails, showing the keys, if a table has two rows for one. */
  public void requireUniqueIn(LakeTable table, Session session) {
    String rows = "select * from " + session.dialect().relation(table.name());
    boolean worthHashing =
        session.storage().shortcuts() == Shortcuts.TAKEN
            && table.rowCount().orElse(0) > DistinctKeys.MANY_ROWS
            && table.rowCount().orElse(0) < DistinctKeys.MOST_ROWS
            && parts.stream().allMatch(Match.Named.class::isInstance);
    if (!worthHashing || !DistinctKeys.byHashes(session, values(session), rows)) {
      requireUniqueIn(rows, session);
    }
  }

  /** Fails, showing the keys, if a query has two rows for one. */
  public void requireUniqueIn(String query, Session session) {

    Rows doubled =
        session.rows(
            "select %s, count(*) from (%s) group by all having count(*) > 1 order by all nulls last"
                .formatted(String.join(", ", values(session)), query),
            Finding.EXAMPLES);
    if (doubled.values().isEmpty()) {
      return;
    }
    List<String> keys = doubled.values().stream().map(this::describe).toList();
    throw Problem.of(ErrorCode.INVALID_DATA, "The query has more than one row for a unique_key.")
        .withDetails(keys)
        .withHint(
            "Keep one row for each key, as with row_number() over (...) = 1, or add to"
                + " unique_key the column that tells them apart.")
        .toException();
  }

  private List<String> values(Session session) {
    return parts.stream().map(part -> part.sql(session.dialect())).toList();
  }

  private String describe(List<@Nullable String> row) {
    List<String> values = new ArrayList<>();
    for (int index = 0; index < parts.size(); index++) {
      Match.Part part = parts.get(index);
      String label =
          part instanceof Match.Named named ? named.column() : ((Match.Computed) part).expression();
      values.add(label + " = " + row.get(index));
    }
    return String.join(", ", values) + " has " + row.get(parts.size()) + " rows";
  }

  private static Match.Part part(String text, List<Column> columns) {
    String name = Sql.unquoted(text);
    boolean word = name.chars().allMatch(each -> each == '_' || Character.isLetterOrDigit(each));
    return word || ColumnNames.findColumn(name, columns).isPresent()
        ? new Match.Named(
            ColumnNames.require(name, columns, "The query, for its unique_key,").name())
        : new Match.Computed(text);
  }

  /** Cuts at the commas that are outside brackets and quotes. */
  private static List<String> split(String text) {
    List<String> pieces = new ArrayList<>();
    int start = 0;
    int depth = 0;
    char quote = 0;
    for (int index = 0; index < text.length(); index++) {
      char character = text.charAt(index);
      if (quote != 0) {
        quote = character == quote ? 0 : quote;
      } else if (character == '\'' || character == '"' || character == '`') {
        quote = character;
      } else if ("([{".indexOf(character) >= 0) {
        depth++;
      } else if (")]}".indexOf(character) >= 0) {
        depth--;
      } else if (character == ',' && depth == 0) {
        pieces.add(text.substring(start, index));
        start = index + 1;
      }
    }
    pieces.add(text.substring(start));
    return pieces;
  }
}
