package dev.weir.jinja.filter;

import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.Text;
import dev.weir.jinja.value.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code urlize} filter: HTML in which web and mail addresses are links. */
final class Links {
  private static final String HOST =
      "(?:https?://|www\\.)(?:[\\w%-]+\\.)*(?:[a-z]{2,63}|xn--[\\w%]{2,59})"
          + "|(?:[\\w%-]{2,63}\\.)+(?:com|net|int|edu|gov|org|info|mil)"
          + "|https?://(?:\\d{1,3}(?:\\.\\d{1,3}){3}|\\[[\\da-f:]+])";
  private static final Pattern WEB =
      Pattern.compile("(?iU)(?:" + HOST + ")(?::\\d{1,5})?(?:[/?#].*)?");
  private static final Pattern MAIL =
      Pattern.compile("(?U)(?:mailto:)?([^:@]+@\\w[\\w.-]*\\.\\w+)");

  /** A word between its opening and closing punctuation. Longer words are not addresses. */
  private static final Pattern WORD =
      Pattern.compile(
          "(?<!\\S)(?=\\S{1,1000}+(?!\\S))((?:\\(|&lt;)*+)(\\S+?)((?:[).,]|&gt;)*+)(?!\\S)");

  private final long limit;
  private final String attributes;
  private final List<Object> schemes;

  Links(Parameters parameters) {
    Set<String> relations =
        new TreeSet<>(
            Arrays.asList(
                (parameters.text("rel", "")
                        + " noopener"
                        + (parameters.flag("nofollow") ? " nofollow" : ""))
                    .strip()
                    .split("\\s+")));
    String target = parameters.text("target", "");
    limit = Math.max(0, parameters.integer("trim_url_limit", Long.MAX_VALUE));
    attributes =
        " rel=\""
            + WebFilters.escape(String.join(" ", relations))
            + (target.isEmpty() ? "" : "\" target=\"" + WebFilters.escape(target))
            + "\"";
    schemes =
        parameters.optional("extra_schemes") == null ? List.of() : parameters.list("extra_schemes");
  }

  String apply(String text) {
    return WORD.matcher(WebFilters.escape(text))
        .replaceAll(word -> Matcher.quoteReplacement(word(word)));
  }

  private String word(MatchResult word) {
    // A closing bracket belongs to an address that has its opening one.
    int kept =
        word.group(2).contains("(") && !word.group(2).contains(")")
            ? word.group(3).indexOf(')') + 1
            : 0;
    return word.group(1)
        + link(word.group(2) + word.group(3).substring(0, kept))
        + word.group(3).substring(kept);
  }

  private String link(String address) {
    Matcher mail = MAIL.matcher(address);
    if (WEB.matcher(address).matches()) {
      String shown =
          Text.length(address) > limit ? Text.substring(address, 0, (int) limit) + "..." : address;
      return anchor(
          (address.startsWith("https://") || address.startsWith("http://") ? "" : "https://")
              + address,
          attributes,
          shown);
    } else if (mail.matches() && !address.startsWith("www.")) {
      return anchor("mailto:" + mail.group(1), "", mail.group(1));
    }
    boolean known =
        schemes.stream()
            .map(Values::str)
            .anyMatch(scheme -> address.startsWith(scheme) && !address.equals(scheme));
    return known ? anchor(address, attributes, address) : address;
  }

  private static String anchor(String target, String attributes, String text) {
    return "<a href=\"" + target + "\"" + attributes + ">" + text + "</a>";
  }
}
