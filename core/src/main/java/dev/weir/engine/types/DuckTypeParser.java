package dev.weir.engine.types;

import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import java.util.ArrayList;
import java.util.List;

/** Reads the text of a type as DuckDB prints it. */
final class DuckTypeParser {
  private final String text;
  private final List<Token> tokens;
  private int next;

  DuckTypeParser(String text) {
    this.text = text;
    this.tokens = Tokens.of(text);
  }

  DuckType read() {
    DuckType type = opens("STRUCT") ? readStruct() : opens("MAP") ? readMap() : readLeaf();
    while (skip("[")) {
      String length = at("]") ? "" : tokens.get(next++).text();
      skip("]");
      type = new DuckType.ListOf(type, length);
    }
    return type;
  }

  private DuckType readStruct() {
    List<DuckType.Field> fields = new ArrayList<>();
    do {
      String name = tokens.get(next++).text();
      fields.add(new DuckType.Field(name, read()));
    } while (skip(","));
    skip(")");
    return new DuckType.StructOf(fields);
  }

  private DuckType readMap() {
    DuckType key = read();
    skip(",");
    DuckType value = read();
    skip(")");
    return new DuckType.MapOf(key, value);
  }

  private DuckType readLeaf() {
    int start = tokens.get(next).start();
    int depth = 0;
    while (next < tokens.size() && (depth > 0 || !(at(",") || at(")") || at("[")))) {
      depth += at("(") ? 1 : at(")") ? -1 : 0;
      next++;
    }
    return new DuckType.Leaf(text.substring(start, tokens.get(next - 1).end()));
  }

  private boolean opens(String family) {
    boolean found = at(family) && Tokens.is(tokens, next + 1, "(");
    next += found ? 2 : 0;
    return found;
  }

  private boolean skip(String symbol) {
    boolean found = at(symbol);
    next += found ? 1 : 0;
    return found;
  }

  private boolean at(String expected) {
    return Tokens.is(tokens, next, expected);
  }
}
