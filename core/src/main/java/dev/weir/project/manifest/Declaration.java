package dev.weir.project.manifest;

import java.util.List;

/**
 * A node that only describes: an exposure, a group, a metric, a semantic model or a saved query. No
 * run builds it. What was written of it is in its definition's properties.
 */
public record Declaration(
    Definition definition,
    ResourceType resourceType,
    List<Reference> references,
    List<String> parents)
    implements Node {}
