package dev.weir.cli.view;

import dev.weir.base.Event;

/** Shows events as they happen. Closing it leaves the screen ready for the result. */
public interface Progress extends Event.Listener, AutoCloseable {
  /** Shows nothing. */
  static Progress silent() {
    return event -> {};
  }

  /** Shows notes and warnings only, for a command whose output another program may read. */
  static Progress remarks(Screen errors) {
    return event -> {
      if (event instanceof Event.Note note) {
        errors.print(Line.paragraph(note.message()));
      } else if (event instanceof Event.Warning warning) {
        errors.print(Problems.warning(warning.problem()));
      }
    };
  }

  /** Adds a line to a log as each node ends. */
  static Progress plain(Screen log, Screen errors) {
    return new PlainProgress(log, remarks(errors));
  }

  /** Redraws a bar and the running nodes at the foot of a terminal. */
  static Progress live(Screen terminal) {
    return new LiveProgress(terminal);
  }

  @Override
  default void close() {}
}
