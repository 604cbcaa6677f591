package dev.weir.jinja.value;

/** One entry of a macro stack: the macro's name and the place that called it. */
public record MacroCall(String macro, Position calledAt) {}
