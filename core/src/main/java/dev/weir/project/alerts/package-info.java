/** What weir.yml says about channels, mail and data alerts. */
@NullMarked
package dev.weir.project.alerts;

import org.jspecify.annotations.NullMarked;
