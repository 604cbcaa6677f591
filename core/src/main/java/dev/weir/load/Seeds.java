package dev.weir.load;

import dev.weir.project.manifest.Seed;

/** Turns a seed's file into its table. */
public final class Seeds {
  private Seeds() {}

  /** Replaces the seed's table, and returns the number of its rows. It sets no provenance. */
  public static long load(Seed seed, LoadContext context) {
    throw new UnsupportedOperationException();
  }
}
