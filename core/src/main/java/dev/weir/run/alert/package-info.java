/** Tells people of trouble and of rows: works out what is due, queues it and delivers it. */
@NullMarked
package dev.weir.run.alert;

import org.jspecify.annotations.NullMarked;
