package dev.weir.project.loads;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.yaml.Yaml;
import java.util.stream.Stream;

/** Which versions of a key a table shows: the types of slowly changing dimension. */
public enum Scd {
  /** The first. */
  ORIGINAL(0),
  /** The newest. */
  LATEST(1),
  /** All, each with the span in which it was valid. */
  HISTORY(2),
  /** The newest, with the value that some columns had before they last changed. */
  PREVIOUS(3);

  private final int number;

  Scd(int number) {
    this.number = number;
  }

  public int number() {
    return number;
  }

  /** Whether every version is stored, so that a late one can be put in its place. */
  public boolean keepsVersions() {
    return this != LATEST;
  }

  /** Reads {@code scd}, and checks that {@code track} goes with it. */
  public static Scd of(Yaml scd, Yaml track) {
    Scd type =
        scd.isNull()
            ? LATEST
            : Stream.of(values())
                .filter(each -> String.valueOf(each.number).equals(scd.text()))
                .findFirst()
                .orElseThrow(() -> scd.invalid("0, 1, 2 or 3").toException());
    if (type == PREVIOUS && track.oneOrMore().isEmpty()) {
      throw Problem.of(ErrorCode.INVALID_CONFIG, "scd: 3 needs 'track'.")
          .at(scd.location())
          .withHint("Name the columns whose previous value is kept, as in track: [city].")
          .toException();
    }
    if (type != PREVIOUS && !track.isNull()) {
      throw Problem.of(ErrorCode.INVALID_CONFIG, "'track' has a meaning only with scd: 3.")
          .at(track.location())
          .withHint("Set that, or remove 'track'. scd: 2 keeps the changes of every column.")
          .toException();
    }
    return type;
  }
}
