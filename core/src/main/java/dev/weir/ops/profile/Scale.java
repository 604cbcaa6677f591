package dev.weir.ops.profile;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;

/** How the values of a type are ordered and placed on an axis. */
enum Scale {
  WHOLE,
  FRACTION,
  DATE,
  TIMESTAMP,
  /** Has a least and a greatest value, but no axis. */
  ORDERED,
  NESTED;

  static Scale of(String type) {
    if (type.matches("(?s).*\\]|(STRUCT|MAP|UNION|VARIANT|GEOMETRY|JSON).*")) {
      return NESTED;
    }
    if (type.matches("U?[A-Z]*INT|U?INTEGER")) {
      return WHOLE;
    }
    if (type.matches("FLOAT|DOUBLE|DECIMAL.*")) {
      return FRACTION;
    }
    if (type.startsWith("TIMESTAMP")) {
      return TIMESTAMP;
    }
    return type.equals("DATE") ? DATE : ORDERED;
  }

  boolean isNumeric() {
    return this == WHOLE || this == FRACTION;
  }

  /** A column's place on the axis: a number, or seconds. Null where it has no finite one. */
  String position(String column) {
    return switch (this) {
      case WHOLE, FRACTION ->
          "case when isfinite(%1$s::double) then %1$s::double end".formatted(column);
      case DATE, TIMESTAMP -> "case when isfinite(%1$s) then epoch(%1$s) end".formatted(column);
      case ORDERED, NESTED -> "null::double";
    };
  }

  /** The value at a place on the axis. */
  Value at(double position) {
    if (isNumeric()) {
      return Value.ofStatistic(position);
    }
    Instant time = Instant.ofEpochSecond((long) Math.floor(position));
    return Value.ofText(
        this == DATE
            ? time.atOffset(ZoneOffset.UTC).toLocalDate().toString()
            : time.toString().replace('T', ' ').replace("Z", ""));
  }

  /** A value of the column, from the engine's text. */
  Value stored(String text) {
    boolean isFinite = isNumeric() && Character.isDigit(text.charAt(text.length() - 1));
    return new Value(text, isFinite ? new BigDecimal(text) : null);
  }
}
