/** dbt's Relation and Column, as templates see them. */
@NullMarked
package dev.weir.project.relation;

import org.jspecify.annotations.NullMarked;
