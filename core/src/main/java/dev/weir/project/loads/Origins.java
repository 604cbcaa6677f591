package dev.weir.project.loads;

import dev.weir.base.ConnectorModule;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Spelling;
import dev.weir.base.WeirException;
import dev.weir.project.yaml.Yaml;
import java.util.List;

/** Hands a load's {@code from} to the connector whose word it has. */
final class Origins {
  /** Known here, so that only the connector that is asked for has to be loaded. */
  private static final List<String> WORDS =
      List.of(FileOrigin.FILES, "jdbc", "kafka", "delta", "iceberg", FileOrigin.DOCUMENTS);

  private Origins() {}

  static Origin read(Yaml from) {
    List<String> words = from.entries().keySet().stream().filter(WORDS::contains).toList();
    if (words.isEmpty()) {
      throw noSource(from).toException();
    }
    if (words.size() > 1) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG,
              "A load has one source, and this one has '%s' and '%s'.",
              words.get(0),
              words.get(1))
          .at(from.get(words.get(1)).location())
          .withHint("Write a load for each.")
          .toException();
    }
    String word = words.get(0);
    return word.equals(FileOrigin.FILES) || word.equals(FileOrigin.DOCUMENTS)
        ? FileOrigin.of(word, from)
        : connector(from.get(word)).read(from);
  }

  private static Connector connector(Yaml word) {
    try {
      return ConnectorModule.named(word.key())
          .service(Connector.class, connector -> connector.word().equals(word.key()));
    } catch (WeirException missing) {
      throw missing.problem().at(word.location()).toException(missing);
    }
  }

  private static Problem noSource(Yaml from) {
    return from.entries().values().stream()
        .filter(entry -> Spelling.nearest(entry.key(), WORDS).isPresent())
        .findFirst()
        .map(entry -> entry.unknownKey(WORDS))
        .orElseGet(() -> from.invalid("a mapping with one of " + String.join(", ", WORDS)));
  }
}
