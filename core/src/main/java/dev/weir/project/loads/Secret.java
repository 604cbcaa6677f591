package dev.weir.project.loads;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.project.yaml.Yaml;
import java.util.List;

/**
 * Where a password or a key is to be had. It is fetched only when a load needs it.
 *
 * @param words the text, the variable's name, the file's path, or a program and its arguments
 */
public record Secret(Kind kind, List<String> words, Location location) {
  /** The ways to give a secret. */
  public enum Kind {
    TEXT,
    ENV,
    FILE,
    COMMAND
  }

  public Secret {
    words = List.copyOf(words);
  }

  /** Reads a text, {@code {env: NAME}}, {@code {file: PATH}} or {@code {command: [WORD, ...]}}. */
  public static Secret of(Yaml value) {
    if (!value.isMapping() && !value.isList()) {
      return new Secret(Kind.TEXT, List.of(value.text()), value.location());
    }
    if (value.isList()
        || value.allowOnly(List.of("env", "file", "command")).entries().size() != 1) {
      throw malformed(value);
    }
    Yaml way = value.entries().values().iterator().next();
    if (!way.key().equals("command")) {
      Kind kind = way.key().equals("env") ? Kind.ENV : Kind.FILE;
      return new Secret(kind, List.of(Setting.of(way).text()), way.location());
    }
    if (way.texts().isEmpty()) {
      throw malformed(value);
    }
    List<String> words = way.isList() ? way.texts() : List.of("sh", "-c", way.text());
    return new Secret(Kind.COMMAND, words, way.location());
  }

  private static RuntimeException malformed(Yaml value) {
    return Problem.of(ErrorCode.INVALID_CONFIG, "'%s' must name one secret.", value.key())
        .at(value.location())
        .withHint("Write {env: NAME}, {file: PATH} or {command: [PROGRAM, ARGUMENT]}.")
        .toException();
  }

  /** Leaves the words out, since they may be the secret itself. */
  @Override
  public String toString() {
    return "the secret at " + location;
  }
}
