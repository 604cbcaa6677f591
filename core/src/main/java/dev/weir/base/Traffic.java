package dev.weir.base;

/**
 * The bytes of the lake that one step moved.
 *
 * @param read an estimate from above: the whole size of the tables that it read
 * @param written the size of the data and delete files that it added
 */
public record Traffic(long read, long written) {}
