package dev.weir.connectors.kafka;

import dev.weir.load.source.Field;
import java.util.Locale;

/** What a load can keep of a message besides its value. */
enum Metadata {
  KEY,
  PARTITION,
  OFFSET,
  TIMESTAMP;

  String column() {
    return "_" + name().toLowerCase(Locale.ROOT);
  }

  Field field() {
    return switch (this) {
      case KEY -> Field.typed(column(), Messages.KEY, "VARCHAR");
      case PARTITION -> Field.typed(column(), Messages.PARTITION + "::integer", "INTEGER");
      case OFFSET -> Field.typed(column(), Messages.OFFSET + "::bigint", "BIGINT");
      case TIMESTAMP ->
          Field.typed(
              column(),
              "try(make_timestamptz(nullif(" + Messages.TIME + "::bigint, -1) * 1000))",
              "TIMESTAMP WITH TIME ZONE");
    };
  }
}
