/** Lists and reads files on Azure Data Lake Storage. */
@NullMarked
package dev.weir.connectors.azure;

import org.jspecify.annotations.NullMarked;
