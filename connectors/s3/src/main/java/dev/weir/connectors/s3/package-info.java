/** Lists and reads objects on S3. */
@NullMarked
package dev.weir.connectors.s3;

import org.jspecify.annotations.NullMarked;
