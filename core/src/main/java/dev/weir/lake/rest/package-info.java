/**
 * An Iceberg REST catalog as the one that other engines use, kept in step with the lake's state.
 */
@NullMarked
package dev.weir.lake.rest;

import org.jspecify.annotations.NullMarked;
