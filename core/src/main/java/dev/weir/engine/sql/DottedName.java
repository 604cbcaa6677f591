package dev.weir.engine.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A name of one or more parts among some tokens.
 *
 * @param first the index of its first token
 * @param next the index just past its last token
 */
public record DottedName(List<String> parts, int first, int next) {
  public DottedName {
    parts = List.copyOf(parts);
  }

  /** The name that begins at an index. DuckDB takes a string for a table's name too. */
  public static Optional<DottedName> at(List<Token> tokens, int first) {
    if (first >= tokens.size()) {
      return Optional.empty();
    }
    Token head = tokens.get(first);
    if (!head.isName()) {
      return head.string().map(text -> new DottedName(List.of(text), first, first + 1));
    }
    List<String> parts = new ArrayList<>(List.of(head.text()));
    int next = first + 1;
    while (Tokens.is(tokens, next, ".")
        && next + 1 < tokens.size()
        && tokens.get(next + 1).isName()) {
      parts.add(tokens.get(next + 1).text());
      next += 2;
    }
    return Optional.of(new DottedName(parts, first, next));
  }

  public String last() {
    return parts.get(parts.size() - 1);
  }

  /** This name without its last part. It must have several. */
  public DottedName qualifier() {
    return new DottedName(parts.subList(0, parts.size() - 1), first, next - 2);
  }
}
