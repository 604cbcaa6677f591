package dev.weir.jinja.filter;

import dev.weir.jinja.builtin.StringMethods;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.DictView;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.Sizes;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Text;
import dev.weir.jinja.value.Undefined;
import dev.weir.jinja.value.Values;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The filters that quote text for HTML and URLs. Their results are plain strings. */
final class WebFilters {
  private static final Pattern ENTITY =
      Pattern.compile("&(?:#(\\d{1,6})|#[xX](\\p{XDigit}{1,5})|(\\w+));");
  private static final Map<String, String> NAMED =
      Map.of("amp", "&", "lt", "<", "gt", ">", "quot", "\"", "apos", "'", "nbsp", "\240");

  private WebFilters() {}

  static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&#34;")
        .replace("'", "&#39;");
  }

  static String stripTags(String text) {
    String bare = remove(remove(text, "<!--", "-->"), "<", ">");
    String spaced = Text.join(" ", Values.list(StringMethods.call(bare, "split", Arguments.of())));
    return ENTITY.matcher(spaced).replaceAll(entity -> Matcher.quoteReplacement(character(entity)));
  }

  private static String character(MatchResult entity) {
    if (entity.group(3) != null) {
      return NAMED.getOrDefault(entity.group(3), entity.group());
    }
    return Character.toString(
        entity.group(1) != null
            ? Integer.parseInt(entity.group(1))
            : Integer.parseInt(entity.group(2), 16));
  }

  private static String remove(String text, String opening, String closing) {
    StringBuilder kept = new StringBuilder();
    int offset = 0;
    while (true) {
      int start = text.indexOf(opening, offset);
      int end = start < 0 ? -1 : text.indexOf(closing, start);
      if (end < 0) {
        return kept.append(text, offset, text.length()).toString();
      }
      kept.append(text, offset, start);
      offset = end + closing.length();
    }
  }

  static String urlEncode(Object value) {
    if (value instanceof String || !Values.isIterable(value)) {
      return quote(value).replace("+", "%20").replace("%2F", "/");
    }
    StringJoiner query = new StringJoiner("&");
    for (Object pair :
        Values.list(value instanceof Dict dict ? new DictView(dict, DictView.Part.ITEMS) : value)) {
      List<Object> parts = Values.unpack(pair, 2);
      Sizes.checkCharacters(query.add(quote(parts.get(0)) + "=" + quote(parts.get(1))).length());
    }
    return query.toString();
  }

  private static String quote(Object value) {
    return URLEncoder.encode(Values.str(value), StandardCharsets.UTF_8)
        .replace("*", "%2A")
        .replace("%7E", "~");
  }

  static String attributes(Object value, Parameters parameters) {
    StringBuilder text = new StringBuilder();
    for (Map.Entry<Object, Object> entry : SequenceFilters.mapping("xmlattr", value).entries()) {
      String name = Values.str(entry.getKey());
      if (entry.getValue() == None.NONE || entry.getValue() instanceof Undefined) {
        continue;
      } else if (name.chars()
          .anyMatch(character -> Text.isSpace(character) || "/>=".indexOf(character) >= 0)) {
        throw new TemplateException("invalid character in attribute name " + Values.repr(name));
      }
      text.append(' ')
          .append(escape(name))
          .append("=\"")
          .append(escape(Values.str(entry.getValue())))
          .append('"');
      Sizes.checkCharacters(text.length());
    }
    return text.substring(
        text.isEmpty() || Values.truthy(parameters.get("autospace", true)) ? 0 : 1);
  }
}
