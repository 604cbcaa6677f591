package dev.weir.project.settings;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the passwords that people write into URLs and connection strings. */
public final class Urls {
  /** As in {@code //user:password@host}, or in Oracle's {@code thin:user/password@host}. */
  private static final Pattern BEFORE_HOST =
      Pattern.compile("(?://[^/:@;?\\s]*:|:(?:thin|oci):[^/@\\s]+/)([^\\s;?]+)@");

  private static final Pattern PARAMETER =
      Pattern.compile(
          "(?i)(?:password|passwd|pwd|secret|token|key|sig|signature)\\d?\\s*="
              + "\\s*(\\{(?:[^}]|}})*+}|[^&;]+)");

  private Urls() {}

  public static List<String> passwords(String url) {
    return Stream.of(BEFORE_HOST, PARAMETER)
        .flatMap(pattern -> pattern.matcher(url).results())
        .map(match -> match.group(1))
        .toList();
  }
}
