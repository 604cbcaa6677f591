package dev.weir.write;

/**
 * How a {@link Write.KeepHistory} places the rows that come in among the versions of their keys.
 */
public sealed interface Versioning permits History, Timeline {}
