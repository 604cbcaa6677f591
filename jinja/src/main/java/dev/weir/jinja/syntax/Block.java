package dev.weir.jinja.syntax;

import dev.weir.jinja.value.Position;
import java.util.List;
import java.util.Map;

/**
 * A top-level block whose header is parsed and whose body is still text.
 *
 * @param source the whole block, with its tags
 */
public record Block(
    String tag,
    String name,
    Position position,
    List<Statement.Parameter> parameters,
    Map<String, Object> options,
    String source,
    String body,
    Position bodyStart) {}
