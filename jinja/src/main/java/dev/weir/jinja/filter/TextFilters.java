package dev.weir.jinja.filter;

import dev.weir.jinja.builtin.Arithmetic;
import dev.weir.jinja.builtin.Letters;
import dev.weir.jinja.builtin.PercentFormat;
import dev.weir.jinja.builtin.Splitting;
import dev.weir.jinja.builtin.StringMethods;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.JsonText;
import dev.weir.jinja.value.Operator;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.Sizes;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Text;
import dev.weir.jinja.value.Tuple;
import dev.weir.jinja.value.Values;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The filters that give text. */
final class TextFilters {
  private TextFilters() {}

  static Object apply(String name, Object value, Arguments arguments) {
    return switch (name) {
      case "tojson" -> json(value, arguments.bind(name, "indent").optional("indent"));
      case "pprint" -> arguments.none(name, PrettyPrinter.print(value));
      case "filesizeformat" -> NumberFilters.fileSize(value, arguments.bind(name, "binary"));
      case "urlencode" -> arguments.none(name, WebFilters.urlEncode(value));
      case "xmlattr" -> WebFilters.attributes(value, arguments.bind(name, "autospace"));
      default -> ofText(name, Values.str(value), arguments);
    };
  }

  private static Object ofText(String name, String text, Arguments arguments) {
    return switch (name) {
      case "string", "safe" -> arguments.none(name, text);
      case "lower", "upper", "capitalize" -> StringMethods.call(text, name, arguments);
      case "trim" -> StringMethods.call(text, "strip", arguments);
      case "center" ->
          StringMethods.call(
              text, name, Arguments.of(arguments.bind(name, "width").get("width", 80L)));
      case "title" -> arguments.none(name, title(text));
      case "replace" -> {
        Parameters parameters = arguments.bind(name, "old", "new", "count");
        yield StringMethods.replace(
            text,
            Values.str(parameters.get("old")),
            Values.str(parameters.get("new")),
            parameters.integer("count", -1));
      }
      case "format" -> format(text, arguments);
      case "indent" -> indent(text, arguments.bind(name, "width", "first", "blank"));
      case "truncate" ->
          truncate(text, arguments.bind(name, "length", "killwords", "end", "leeway"));
      case "wordcount" -> arguments.none(name, wordCount(text));
      case "wordwrap" ->
          new WordWrap(
                  arguments.bind(
                      name, "width", "break_long_words", "wrapstring", "break_on_hyphens"))
              .wrap(text);
      case "urlize" ->
          new Links(
                  arguments.bind(
                      name, "trim_url_limit", "nofollow", "target", "rel", "extra_schemes"))
              .apply(text);
      case "striptags" -> arguments.none(name, WebFilters.stripTags(text));
      default -> arguments.none(name, WebFilters.escape(text));
    };
  }

  private static String json(Object value, @Nullable Object indent) {
    return JsonText.dumpsSorted(value, indent == null ? null : indentation(indent))
        .replace("<", "\\u003c")
        .replace(">", "\\u003e")
        .replace("&", "\\u0026")
        .replace("'", "\\u0027");
  }

  private static String indentation(Object width) {
    return width instanceof String text
        ? text
        : Values.str(Arithmetic.apply(Operator.MULTIPLY, " ", width));
  }

  private static String title(String text) {
    StringBuilder result = new StringBuilder();
    boolean starts = true;
    for (Object character : Text.characters(text)) {
      String letter = (String) character;
      result.append(starts ? letter.toUpperCase(Locale.ROOT) : letter.toLowerCase(Locale.ROOT));
      starts = "-({[<".contains(letter) || Text.isSpace(letter.charAt(0));
    }
    return result.toString();
  }

  private static String format(String text, Arguments arguments) {
    if (arguments.keywords().isEmpty()) {
      return PercentFormat.apply(text, new Tuple(arguments.positional()));
    } else if (!arguments.positional().isEmpty()) {
      throw new TemplateException("format takes positional or keyword arguments, not both");
    }
    return PercentFormat.apply(text, Dict.of(arguments.keywords()));
  }

  private static String indent(String text, Parameters parameters) {
    String indentation = indentation(parameters.get("width", 4L));
    boolean blank = parameters.flag("blank");
    List<String> lines = Splitting.lines(text + "\n");
    StringBuilder result =
        new StringBuilder(parameters.flag("first") ? indentation : "").append(lines.get(0));
    for (String line : lines.subList(1, lines.size())) {
      result.append('\n').append(blank || !line.isEmpty() ? indentation : "").append(line);
      Sizes.checkCharacters(result.length());
    }
    return result.toString();
  }

  private static String truncate(String text, Parameters parameters) {
    long length = parameters.integer("length", 255);
    long leeway = parameters.integer("leeway", 5);
    String end = parameters.text("end", "...");
    if (length < Text.length(end) || leeway < 0) {
      throw new TemplateException(
          "truncate needs a length no shorter than its end, and a leeway of 0 or more");
    } else if (Text.length(text) - length <= leeway) {
      return text;
    }
    String kept = Text.substring(text, 0, (int) length - Text.length(end));
    int space = parameters.flag("killwords") ? -1 : kept.lastIndexOf(' ');
    return (space < 0 ? kept : kept.substring(0, space)) + end;
  }

  private static long wordCount(String text) {
    long count = 0;
    boolean inWord = false;
    for (int point : text.codePoints().toArray()) {
      count += Letters.isWord(point) && !inWord ? 1 : 0;
      inWord = Letters.isWord(point);
    }
    return count;
  }
}
