package dev.weir.connectors.kafka;

import dev.weir.load.records.UnreadableRecord;
import dev.weir.load.rows.DeliveredNames;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.Setting;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds which of a load's keys a message deletes. */
final class DeletedKeys {
  private final Decoder decoder;
  private final List<String> columns;

  /** Debezium follows a deletion with a tombstone, whose own key need not be the load's. */
  private final Map<Integer, Latest> latestByPartition = new HashMap<>();

  private record Latest(ByteBuffer key, List<@Nullable String> values) {}

  DeletedKeys(Decoder decoder, LoadDefinition load, List<Metadata> metadata) {
    List<String> given = metadata.stream().map(Metadata::column).toList();
    this.decoder = decoder;
    this.columns =
        load.key().stream()
            .map(Setting::text)
            .filter(name -> !given.contains(DeliveredNames.fold(name)))
            .toList();
  }

  /** The key's columns that come from the messages' values. */
  List<String> columns() {
    return columns;
  }

  List<@Nullable String> of(Message.Deletion deletion, byte @Nullable [] key, int partition) {
    List<@Nullable String> values = among(deletion.values(), "the deleted row");
    if (!values.isEmpty() && values.stream().allMatch(Objects::isNull)) {
      throw new UnreadableRecord(
          "the deleted row comes without its "
              + String.join(", ", columns)
              + " (use the primary key, or give the source table REPLICA IDENTITY FULL)");
    }
    if (key != null) {
      latestByPartition.put(partition, new Latest(ByteBuffer.wrap(key), values));
    }
    return values;
  }

  List<@Nullable String> ofTombstone(byte @Nullable [] bytes, int partition) {
    if (bytes == null) {
      throw new UnreadableRecord("it has neither a key nor a value");
    }
    Decoder.Key key = decoder.key(bytes);
    Latest latest = latestByPartition.get(partition);
    if (latest != null && latest.key().equals(ByteBuffer.wrap(bytes))) {
      return latest.values();
    }
    return key.columns().isEmpty() && columns.size() == 1
        ? Collections.singletonList(key.text())
        : among(key.columns(), "the tombstone's key");
  }

  private List<@Nullable String> among(Map<String, @Nullable String> known, String what) {
    List<@Nullable String> values = new ArrayList<>();
    for (String column : columns) {
      if (!known.containsKey(DeliveredNames.fold(column))) {
        throw new UnreadableRecord(what + " has no '" + column + "'");
      }
      values.add(known.get(DeliveredNames.fold(column)));
    }
    return values;
  }
}
