package dev.weir.engine;

import dev.weir.base.SparkSettings;
import dev.weir.lake.LakeSettings;

/**
 * What it takes to work on a cluster.
 *
 * @param lake in whose warehouse the engines hand rows to each other
 */
public record ClusterOptions(SparkSettings spark, LakeSettings lake) {}
