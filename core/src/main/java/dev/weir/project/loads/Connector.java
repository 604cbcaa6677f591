package dev.weir.project.loads;

import dev.weir.project.yaml.Yaml;

/** A kind of source, found through {@link java.util.ServiceLoader}. */
public interface Connector {
  /** The key that names this kind in a load's {@code from}, such as {@code jdbc}. */
  String word();

  /**
   * Checks a {@code from} mapping that has the {@link #word}, and refuses unknown keys. Every
   * command that parses the project calls this, so it opens nothing and loads no client library.
   *
   * @return a {@code dev.weir.load.source.Feed}
   */
  Origin read(Yaml from);
}
