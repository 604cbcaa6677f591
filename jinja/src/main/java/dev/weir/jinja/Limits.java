package dev.weir.jinja;

import dev.weir.jinja.value.Sizes;

/**
 * Bounds on the work of one {@link Renderer}.
 *
 * @param depth how deep macro calls may nest
 * @param steps statements, loop turns and calls; handling a large value counts as several
 * @param outputCharacters the length of a template's or a macro's output
 */
public record Limits(int depth, long steps, int outputCharacters) {
  public static final Limits DEFAULT = new Limits(200, 100_000_000, Sizes.MAX_CHARACTERS);
}
