/** Sends mail over SMTP. */
@NullMarked
package dev.weir.mail;

import org.jspecify.annotations.NullMarked;
