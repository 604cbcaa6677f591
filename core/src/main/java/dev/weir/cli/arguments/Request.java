package dev.weir.cli.arguments;

/** What a command line asks for. */
public sealed interface Request {
  /** Text that answers the request by itself: help, or the version. */
  record Answer(String text) implements Request {}

  /** A command to carry out. */
  record Work(Arguments arguments) implements Request {}
}
