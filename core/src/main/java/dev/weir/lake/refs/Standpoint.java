package dev.weir.lake.refs;

import org.jspecify.annotations.Nullable;

/**
 * Where in the lake's history a command stands.
 *
 * @param branch the branch to read and write, or main
 * @param at a run, tag, branch or time that a command which only reads takes for the present
 */
public record Standpoint(String branch, @Nullable String at) {
  public static final Standpoint MAIN = new Standpoint(Line.MAIN.name(), null);
}
