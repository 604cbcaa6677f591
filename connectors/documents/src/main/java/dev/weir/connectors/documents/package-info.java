/** Finds the media type, text and metadata of documents. */
@NullMarked
package dev.weir.connectors.documents;

import org.jspecify.annotations.NullMarked;
