package dev.weir.project.manifest;

import java.util.List;

/**
 * What a model promises of its table. The columns and their types are those of its definition.
 *
 * @param constraints those of the columns, in their order, and then those of the model
 */
public record Contract(boolean enforced, List<Constraint> constraints) {}
