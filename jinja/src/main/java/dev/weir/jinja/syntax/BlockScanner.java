package dev.weir.jinja.syntax;

import dev.weir.jinja.value.Position;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the top-level blocks of a file without parsing what lies in or between them. */
public final class BlockScanner {
  private final String text;
  private final String file;
  private int opening;
  private int offset;
  private int counted;
  private int line = 1;

  private BlockScanner(String text, String file) {
    this.text = text;
    this.file = file;
  }

  public static List<Block> scan(String source, String file, Set<String> tags) {
    BlockScanner scanner = new BlockScanner(Delimiters.normalise(source), file);
    List<Block> blocks = new ArrayList<>();
    int controls = 0;
    for (String tag = scanner.nextTag(); tag != null; tag = scanner.nextTag()) {
      if (tags.contains(tag)) {
        if (controls > 0) {
          throw scanner.error(
              "a '" + tag + "' block cannot stand inside 'if' or 'for'; move it to the top level");
        }
        blocks.add(scanner.block(tag));
      } else if (tag.equals("if") || tag.equals("for")) {
        controls++;
      } else if (tag.equals("endif") || tag.equals("endfor")) {
        controls--;
      }
    }
    return blocks;
  }

  static String unclosed(String tag) {
    return "this '" + tag + "' block is never closed with 'end" + tag + "'";
  }

  private Block block(String tag) {
    int start = opening;
    Position position = positionOf(start);
    Tokens header = Lexer.template(text.substring(start, offset), position);
    header.next();
    header.next();
    ExpressionParser expressions = new ExpressionParser(header);
    String name = header.name();
    List<Statement.Parameter> parameters = header.at("(") ? expressions.signature() : List.of();
    Map<String, Object> options = options(header, expressions);
    header.take(":");
    header.endTag();

    int bodyStart = Delimiters.dataStart(text, offset);
    Position bodyPosition = positionOf(bodyStart);
    String endTag = "end" + tag;
    for (int depth = 1; depth > 0; ) {
      String inner = nextTag();
      if (inner == null) {
        throw Delimiters.error(file, position.line(), unclosed(tag));
      }
      depth += inner.equals(tag) ? 1 : inner.equals(endTag) ? -1 : 0;
    }
    String body = text.substring(bodyStart, Delimiters.dataEnd(text, bodyStart, opening));
    return new Block(
        tag,
        name,
        position,
        parameters,
        options,
        text.substring(start, offset),
        body,
        bodyPosition);
  }

  private static Map<String, Object> options(Tokens header, ExpressionParser expressions) {
    Map<String, Object> options = new LinkedHashMap<>();
    while (header.take(",")) {
      String key = header.name();
      Object value = header.take("=") ? Literals.valueOf(expressions.expression()) : true;
      if (value == null) {
        throw header.error("the option '" + key + "' needs a literal value");
      }
      options.put(key, value);
    }
    return Collections.unmodifiableMap(options);
  }

  /** Moves past the next tag outside comments, outputs and raw blocks, and gives its name. */
  private @Nullable String nextTag() {
    while ((opening = Delimiters.nextOpening(text, offset)) < text.length()) {
      char kind = text.charAt(opening + 1);
      if (kind == '#') {
        offset = found(text.indexOf("#}", opening + 2), "#}") + 2;
      } else if (kind == '{') {
        offset = found(codeEnd("}}"), "}}");
      } else {
        int start = Text.skipSpace(text, Delimiters.inside(text, opening));
        String name = text.substring(start, Delimiters.nameEnd(text, start));
        if (name.isEmpty()) {
          offset = start;
          continue;
        }
        offset = found(codeEnd("%}"), "%}");
        if (!name.equals("raw")) {
          return name;
        }
        offset = found(Delimiters.endRaw(text, offset), "endraw");
      }
    }
    return null;
  }

  private int codeEnd(String closing) {
    int place = opening + 2;
    while (place >= 0 && place < text.length()) {
      char character = text.charAt(place);
      if (character == closing.charAt(0) && text.startsWith(closing, place)) {
        return place + 2;
      }
      place = character == '\'' || character == '"' ? Delimiters.stringEnd(text, place) : place + 1;
    }
    return -1;
  }

  private int found(int place, String closing) {
    if (place < 0) {
      throw error(
          "'"
              + text.substring(opening, opening + 2)
              + "' is never closed with '"
              + closing
              + "'; check its quotes too");
    }
    return place;
  }

  private Position positionOf(int place) {
    line += Text.countLines(text, counted, place);
    counted = place;
    return new Position(file, line);
  }

  private TemplateException error(String message) {
    return Delimiters.error(file, positionOf(opening).line(), message);
  }
}
