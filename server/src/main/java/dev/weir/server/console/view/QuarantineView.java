package dev.weir.server.console.view;

import dev.weir.base.Rows;

/**
 * The rows that a table has set aside.
 *
 * @param query lists them all
 * @param reasons how many rows are there for each
 */
public record QuarantineView(String query, Rows reasons, Rows latest) {}
