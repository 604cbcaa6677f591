package dev.weir.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the escapes in a part of a URL or a path, such as {@code %2F}. */
public final class PercentEscapes {
  private static final Pattern ESCAPES = Pattern.compile("(%\\p{XDigit}{2})++");

  private PercentEscapes() {}

  /**
   * Unlike in a form, a plus stands for itself. So do a percent sign that begins no escape, and
   * escapes that are not UTF-8.
   */
  public static String decoded(String text) {
    return ESCAPES
        .matcher(text)
        .replaceAll(
            escapes -> {
              String decoded = URLDecoder.decode(escapes.group(), UTF_8);
              return Matcher.quoteReplacement(
                  decoded.contains("\uFFFD") ? escapes.group() : decoded);
            });
  }
}
