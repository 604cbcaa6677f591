package dev.weir.server.api;

import dev.weir.server.access.Role;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;

/**
 * One route of the API. Both the route and its description are made from this.
 *
 * @param input a record of the query's parameters for GET, and of the body for POST
 * @param output the type of the answer, or {@code byte[]} for a file
 */
record Operation(
    HandlerType method,
    String path,
    String id,
    String summary,
    Role role,
    Class<? extends Record> input,
    Class<?> output,
    HttpStatus status,
    Handler handler) {}
