package dev.weir.jinja.syntax;

import dev.weir.jinja.value.Numbers;
import dev.weir.jinja.value.Position;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Text;
import dev.weir.jinja.value.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits a template's text into tokens. */
final class Lexer {
  private static final List<String> PAIRS = List.of("//", "**", "==", "!=", ">=", "<=");
  private static final String SYMBOLS = "+-/*%~[](){}><=.:|,;";

  private final String text;
  private final String file;
  private final List<Token> tokens = new ArrayList<>();
  private int offset;
  private int line;

  private Lexer(String text, Position start) {
    this.text = text;
    this.file = start.file();
    this.line = start.line();
  }

  static Tokens template(String text, Position start) {
    Lexer lexer = new Lexer(text, start);
    while (lexer.offset < text.length()) {
      lexer.dataAndMarkup();
    }
    return lexer.finish();
  }

  /** The tokens of code that has no delimiters around it. */
  static Tokens code(String text, Position start) {
    Lexer lexer = new Lexer(text, start);
    lexer.words(null);
    return lexer.finish();
  }

  private Tokens finish() {
    tokens.add(new Token(Token.Kind.END_OF_TEXT, "", line));
    return new Tokens(tokens, file);
  }

  private void dataAndMarkup() {
    int opening = Delimiters.nextOpening(text, offset);
    data(opening);
    if (opening == text.length()) {
      return;
    }
    int inside = Delimiters.inside(text, opening);
    char kind = text.charAt(opening + 1);
    int rawStart = kind == '%' ? Delimiters.bareTagEnd(text, opening, "raw") : -1;
    if (kind == '#') {
      int closing = text.indexOf("#}", inside);
      if (closing < 0) {
        throw error("this comment is never closed with '#}'");
      }
      moveTo(closing == inside ? closing + 2 : Delimiters.dataStart(text, closing + 2));
    } else if (rawStart >= 0) {
      int closing = Delimiters.endRaw(text, rawStart);
      if (closing < 0) {
        throw error("this 'raw' block is never closed with 'endraw'");
      }
      moveTo(Delimiters.dataStart(text, rawStart));
      data(closing);
      moveTo(Delimiters.dataStart(text, Delimiters.bareTagEnd(text, closing, "endraw")));
    } else {
      add(
          kind == '%' ? Token.Kind.TAG_BEGIN : Token.Kind.OUTPUT_BEGIN,
          kind == '%' ? "{%" : "{{",
          inside);
      words(kind == '%' ? "%}" : "}}");
    }
  }

  private void data(int opening) {
    int end = Delimiters.dataEnd(text, offset, opening);
    if (end > offset) {
      tokens.add(new Token(Token.Kind.DATA, text.substring(offset, end), line));
    }
    moveTo(opening);
  }

  private void words(@Nullable String closing) {
    int firstLine = line;
    int braces = 0;
    for (moveTo(Text.skipSpace(text, offset));
        offset < text.length();
        moveTo(Text.skipSpace(text, offset))) {
      char first = text.charAt(offset);
      if (first == '_' || Character.isUnicodeIdentifierStart(text.codePointAt(offset))) {
        word(Token.Kind.NAME, Delimiters.nameEnd(text, offset));
      } else if (first == '\'' || first == '"') {
        string();
      } else if (first >= '0' && first <= '9') {
        number();
      } else {
        // Inside a dict, two closing braces are its own. A tag's end can be nothing else.
        int end =
            closing == null || (braces > 0 && closing.equals("}}"))
                ? -1
                : Delimiters.closingEnd(text, offset, closing);
        if (closing != null && end >= 0) {
          add(Token.Kind.END, closing, Delimiters.dataStart(text, end));
          return;
        }
        braces += first == '{' ? 1 : first == '}' ? -1 : 0;
        symbol(first);
      }
    }
    if (closing != null) {
      throw Delimiters.error(file, firstLine, "this tag is never closed with '" + closing + "'");
    }
  }

  private void symbol(char first) {
    for (int index = 0; index < PAIRS.size(); index++) {
      if (text.startsWith(PAIRS.get(index), offset)) {
        word(Token.Kind.SYMBOL, offset + 2);
        return;
      }
    }
    if (SYMBOLS.indexOf(first) < 0) {
      throw error(
          "unexpected character " + Values.repr(Character.toString(text.codePointAt(offset))));
    }
    word(Token.Kind.SYMBOL, offset + 1);
  }

  private void number() {
    int prefix =
        text.charAt(offset) == '0' && offset + 1 < text.length()
            ? "bBoOxX".indexOf(text.charAt(offset + 1))
            : -1;
    if (prefix >= 0) {
      word(Token.Kind.INTEGER, Delimiters.nameEnd(text, offset));
      return;
    }
    int whole = Numbers.digitsEnd(text, offset, 10);
    int fraction = text.startsWith(".", whole) ? Numbers.digitsEnd(text, whole + 1, 10) : whole;
    int end = Numbers.exponentEnd(text, fraction > whole + 1 ? fraction : whole);
    // In pairs.0.1 the digits are two subscripts.
    if (end == whole || text.startsWith(".", offset - 1)) {
      word(Token.Kind.INTEGER, whole);
    } else {
      word(Token.Kind.FLOAT, end);
    }
  }

  private void string() {
    int end = Delimiters.stringEnd(text, offset);
    if (end < 0) {
      throw error("this string is never closed");
    }
    String value = Escapes.decode(text.substring(offset + 1, end - 1));
    if (value == null) {
      throw error("this string has a malformed escape; write \\\\ for a backslash");
    }
    add(Token.Kind.STRING, value, end);
  }

  private void word(Token.Kind kind, int end) {
    tokens.add(new Token(kind, text.substring(offset, end), line));
    offset = end;
  }

  private void add(Token.Kind kind, String value, int end) {
    tokens.add(new Token(kind, value, line));
    moveTo(end);
  }

  private void moveTo(int end) {
    line += Text.countLines(text, offset, end);
    offset = end;
  }

  private TemplateException error(String message) {
    return Delimiters.error(file, line, message);
  }
}
