/** The jobs and the alerts, as pages and the API show them and act on them. */
@NullMarked
package dev.weir.server.jobs;

import org.jspecify.annotations.NullMarked;
