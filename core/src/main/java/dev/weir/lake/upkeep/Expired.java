package dev.weir.lake.upkeep;

/**
 * What expiry took out of the catalog.
 *
 * @param stages the saved work of held and failed runs
 */
public record Expired(long commits, long stages, long runs) {}
