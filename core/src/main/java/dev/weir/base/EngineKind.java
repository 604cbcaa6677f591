package dev.weir.base;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The engines that run SQL. */
public enum EngineKind {
  DUCKDB,
  SPARK;

  /** The word for it in settings, which is also its SQL dialect's name and dbt's adapter type. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** A name in this engine's quotes. */
  public String identifier(String name) {
    return this == SPARK ? "`" + name.replace("`", "``") + "`" : Sql.identifier(name);
  }

  /** A text as a constant. Spark may put a setting in the place of each {@code ${name}}. */
  public String literal(String text) {
    return this == SPARK
        ? "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("${", "$\\{") + "'"
        : Sql.literal(text);
  }

  public static List<String> words() {
    return Arrays.stream(values()).map(EngineKind::word).toList();
  }

  public static Optional<EngineKind> of(String word) {
    return Arrays.stream(values()).filter(kind -> kind.word().equals(word)).findFirst();
  }
}
