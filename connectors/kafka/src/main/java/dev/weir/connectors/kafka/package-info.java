/** Reads a Kafka topic from the offsets that a load has published. */
@NullMarked
package dev.weir.connectors.kafka;

import org.jspecify.annotations.NullMarked;
