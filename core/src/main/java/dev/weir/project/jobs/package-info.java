/** The jobs of weir.yml as values, and the calendars of their cron times and windows. */
@NullMarked
package dev.weir.project.jobs;

import org.jspecify.annotations.NullMarked;
