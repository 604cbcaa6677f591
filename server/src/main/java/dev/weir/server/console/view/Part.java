package dev.weir.server.console.view;

import org.jspecify.annotations.Nullable;

/**
 * A page with a part that takes long. The page comes first without it, and then asks for it.
 *
 * @param content null until it is asked for
 */
public record Part<P, C>(P page, @Nullable C content) {}
