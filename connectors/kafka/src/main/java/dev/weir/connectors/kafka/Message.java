package dev.weir.connectors.kafka;

import dev.weir.load.records.Carriage.Member;
import dev.weir.load.rows.DeliveredNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a message says. */
sealed interface Message {
  /** A row in JSON text, which the engine is yet to parse. The bytes are valid UTF-8. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared, and a copy would cost time.
  record Untyped(byte[] json) implements Message {}

  /** A row that has a schema. Rows of one schema have the very same list of members. */
  record Typed(List<Member> members, @Nullable Object datum) implements Message {
    List<@Nullable String> texts() {
      List<@Nullable String> texts = new ArrayList<>(members.size());
      members.forEach(member -> texts.add(datum == null ? null : member.text(datum)));
      return texts;
    }

    /** The texts by column, in the columns' order. Names are folded. */
    Map<String, @Nullable String> byName() {
      Map<String, @Nullable String> named = new LinkedHashMap<>();
      List<@Nullable String> texts = texts();
      for (int index = 0; index < texts.size(); index++) {
        named.put(DeliveredNames.fold(members.get(index).name()), texts.get(index));
      }
      return named;
    }
  }

  /** The end of a row, with what is known of it by folded column names. */
  record Deletion(Map<String, @Nullable String> values) implements Message {}

  /** A message without a value, which deletes the row of the message's key. */
  record Tombstone() implements Message {}

  /** The source table was emptied. */
  record Truncation() implements Message {}
}
