package dev.weir.project.packages;

import java.util.regex.Pattern;

/**
 * A URL that may hold credentials. Only {@link #url} has them; it goes to the server and nowhere
 * else.
 *
 * @param written as it stands in the file, with its templates not rendered
 */
record Address(String url, String written) {
  private static final Pattern USER = Pattern.compile("(?i)(https?://)[^/\\s]*@");
  private static final Pattern PASSWORD = Pattern.compile("(://[^/\\s:@]*):[^/\\s]*@");
  private static final Pattern QUERY = Pattern.compile("\\?[^\\s'\"]*");

  static Address of(String url) {
    return new Address(url, url);
  }

  /** The form for the lock file. A template keeps its secret by itself. */
  String locked() {
    return written.equals(url) ? withoutCredentials(url) : written;
  }

  /** Makes a program's message fit to be shown, whichever form of the URL it quotes. */
  String hideIn(String text) {
    return withoutCredentials(text.replace(url, toString()));
  }

  private static String withoutCredentials(String text) {
    String anonymous = PASSWORD.matcher(USER.matcher(text).replaceAll("$1")).replaceAll("$1@");
    return QUERY.matcher(anonymous).replaceAll("");
  }

  @Override
  public String toString() {
    return withoutCredentials(written.equals(url) ? url : written);
  }
}
