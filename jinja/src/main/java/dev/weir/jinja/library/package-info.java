/** Parts of Python's library as template objects: re, datetime, pytz and itertools. */
@NullMarked
package dev.weir.jinja.library;

import org.jspecify.annotations.NullMarked;
