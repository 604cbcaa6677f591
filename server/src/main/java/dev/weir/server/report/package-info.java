/** Sums up a project for those who run it: what needs attention, and what it costs. */
@NullMarked
package dev.weir.server.report;

import org.jspecify.annotations.NullMarked;
