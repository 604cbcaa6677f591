package dev.weir.engine;

import java.time.temporal.ChronoUnit;

/**
 * Where time enters and leaves a query.
 *
 * @param table the bare name by which the query reads the rows that have a time
 * @param input their column of time
 * @param output the query's own column of time
 * @param span the unit of the calendar by which time is cut, in UTC
 */
public record TimeColumns(String table, Column input, String output, ChronoUnit span) {}
