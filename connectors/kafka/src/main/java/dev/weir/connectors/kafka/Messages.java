package dev.weir.connectors.kafka;

import dev.weir.base.Digest;
import dev.weir.base.Sql;
import dev.weir.load.records.Carriage.Member;
import dev.weir.load.records.JsonRows;
import dev.weir.load.records.JsonTexts;
import dev.weir.load.records.Part;
import dev.weir.load.records.UnreadableRecord;
import dev.weir.load.rows.DeliveredNames;
import dev.weir.load.source.Batch;
import dev.weir.load.source.Effect;
import dev.weir.load.source.FeedContext;
import dev.weir.load.source.Field;
import dev.weir.load.source.Marks;
import dev.weir.load.source.Spool;
import dev.weir.project.loads.Setting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * The messages of one batch, on their way to the engine: in one spool for JSON texts and unreadable
 * messages, one for deletions, and one for each schema.
 */
final class Messages implements AutoCloseable {
  static final String PARTITION = Spool.column(0);
  static final String OFFSET = Spool.column(1);
  static final String TIME = Spool.column(2);
  static final String KEY = Spool.column(3);
  private static final int PLACE_COLUMNS = 4;
  private static final String TEXT = Spool.column(PLACE_COLUMNS);
  private static final String REASON = Spool.column(PLACE_COLUMNS + 1);

  private final KafkaFeed feed;
  private final Decoder decoder;
  private final FeedContext context;
  private final Supplier<Path> files;
  private final DeletedKeys keys;
  private final boolean keepsKey;
  private final Spool texts;
  private final Spool deletions;
  private final IdentityHashMap<List<Member>, Spool> bySchema = new IdentityHashMap<>();

  /** For each partition, the schemas in the order in which it first had them. */
  private final SortedMap<Integer, Set<Spool>> schemaOrder = new TreeMap<>();

  private final Map<Integer, ConsumerRecord<byte[], byte[]>> preceding = new HashMap<>();
  private final BitSet partitions = new BitSet();
  private long count;

  /** A copy of the lowest partition's first texts, which spares a search of all for a sample. */
  private Spool firstTexts;

  private int firstPartition = Integer.MAX_VALUE;

  Messages(KafkaFeed feed, Decoder decoder, FeedContext context, Supplier<Path> files) {
    this.files = files;
    this.feed = feed;
    this.decoder = decoder;
    this.context = context;
    this.keys = new DeletedKeys(decoder, context.load(), feed.metadata());
    this.keepsKey = feed.metadata().contains(Metadata.KEY);
    this.texts = newTexts();
    this.firstTexts = newTexts();
    this.deletions = new Spool(files.get(), PLACE_COLUMNS + keys.columns().size());
  }

  boolean isEmpty() {
    return count == 0;
  }

  /** Notes the message before a partition's first, which an earlier batch has had as a row. */
  void follow(ConsumerRecord<byte[], byte[]> polled) {
    preceding.put(polled.partition(), framed(polled));
  }

  /** Adds a message as one row, readable or not. A truncation is no row, and gives false. */
  boolean add(ConsumerRecord<byte[], byte[]> polled) {
    ConsumerRecord<byte[], byte[]> record = framed(polled);
    ConsumerRecord<byte[], byte[]> last = preceding.remove(record.partition());
    try {
      Message message = decoder.value(record.value());
      if (message instanceof Message.Truncation) {
        return false;
      }
      if (message instanceof Message.Tombstone
          && last != null
          && Arrays.equals(last.key(), record.key())) {
        recall(last);
      }
      spool(message, record);
    } catch (UnreadableRecord unreadable) {
      byte[] shown = record.value() == null ? record.key() : record.value();
      write(
          texts,
          record,
          null,
          Arrays.asList(shown == null ? "" : Decoder.shown(shown), unreadable.reason()));
    }
    count++;
    partitions.set(record.partition());
    return true;
  }

  private ConsumerRecord<byte[], byte[]> framed(ConsumerRecord<byte[], byte[]> polled) {
    return feed.format().registry() == null ? polled : SchemaId.inFront(polled);
  }

  private void recall(ConsumerRecord<byte[], byte[]> earlier) {
    try {
      if (decoder.value(earlier.value()) instanceof Message.Deletion deletion) {
        keys.of(deletion, earlier.key(), earlier.partition());
      }
    } catch (UnreadableRecord countedInItsOwnBatch) {
      // The tombstone is left with its own key, as it would be within that batch.
    }
  }

  private void spool(Message message, ConsumerRecord<byte[], byte[]> record) {
    String key = keepsKey && record.key() != null ? decoder.key(record.key()).text() : null;
    if (message instanceof Message.Untyped row) {
      write(texts, record, key, row);
      keepIfFirst(record, row);
    } else if (message instanceof Message.Typed row) {
      List<@Nullable String> values = row.texts();
      Spool spool = bySchema.computeIfAbsent(row.members(), this::newSpool);
      schemaOrder.computeIfAbsent(record.partition(), unused -> new LinkedHashSet<>()).add(spool);
      write(spool, record, key, values);
    } else if (message instanceof Message.Deletion deletion) {
      write(deletions, record, key, keys.of(deletion, record.key(), record.partition()));
    } else if (context.load().key().isEmpty()) {
      throw new UnreadableRecord("it is a tombstone, and only 'mode: upsert' has keys to delete");
    } else {
      write(deletions, record, key, keys.ofTombstone(record.key(), record.partition()));
    }
  }

  private void keepIfFirst(ConsumerRecord<?, ?> record, Message.Untyped row) {
    if (record.partition() < firstPartition) {
      firstPartition = record.partition();
      firstTexts.close();
      firstTexts = newTexts();
    }
    if (record.partition() == firstPartition && firstTexts.rows() < JsonTexts.SAMPLE_ROWS) {
      write(firstTexts, record, null, row);
    }
  }

  private Spool newTexts() {
    return new Spool(files.get(), PLACE_COLUMNS + 2);
  }

  private Spool newSpool(List<Member> members) {
    return new Spool(files.get(), PLACE_COLUMNS + members.size());
  }

  private static void write(
      Spool spool,
      ConsumerRecord<?, ?> record,
      @Nullable String key,
      List<@Nullable String> values) {
    begin(spool, record, key);
    values.forEach(spool::add);
    spool.endRow();
  }

  private static void write(
      Spool spool, ConsumerRecord<?, ?> record, @Nullable String key, Message.Untyped row) {
    begin(spool, record, key);
    spool.addUtf8(row.json());
    spool.add(null);
    spool.endRow();
  }

  private static void begin(Spool spool, ConsumerRecord<?, ?> record, @Nullable String key) {
    spool.add(Integer.toString(record.partition()));
    spool.add(Long.toString(record.offset()));
    spool.add(Long.toString(record.timestamp()));
    spool.add(key);
  }

  /** Ends the batch. */
  Batch batch(String name, Position end) {
    if (isEmpty()) {
      return Batch.empty(name, end.text());
    }
    SeenColumns seen = new SeenColumns(end.columns());
    List<Part> parts = new ArrayList<>();
    for (List<Member> members : schemas()) {
      List<Field> fields = new ArrayList<>();
      members.forEach(each -> fields.add(each.field(Spool.column(PLACE_COLUMNS + fields.size()))));
      seen.add(fields, Set.of());
      parts.add(
          part(
              Objects.requireNonNull(bySchema.get(members)).query(),
              "false",
              "null",
              "null",
              fields));
    }
    if (texts.rows() > 0) {
      parts.add(jsonPart(seen));
    }
    if (deletions.rows() > 0) {
      List<Field> fields = new ArrayList<>();
      keys.columns()
          .forEach(
              each ->
                  fields.add(Field.inferred(each, Spool.column(PLACE_COLUMNS + fields.size()))));
      parts.add(part(deletions.query(), "true", "null", KEY, fields));
    }
    String kept = String.join(", ", PARTITION, OFFSET, TIME, KEY, "deletes", "reason", "raw");
    Part all = Part.union(context.session(), parts, kept);
    List<Field> fields = new ArrayList<>(all.fields());
    fields.addAll(seen.absentFrom(all.fields(), context));
    if (!fields.isEmpty() || deletions.rows() > 0) {
      feed.metadata().forEach(each -> fields.add(each.field()));
    }
    String place =
        "concat(%s, %s, ', offset ', %s)"
            .formatted(
                Sql.literal("topic " + feed.topic().text() + ", partition "), PARTITION, OFFSET);
    Position position = new Position(end.topicId(), end.offsets(), end.horizon(), seen.all());
    return Batch.of(name, position.text(), sequenced(all.rows()), count, fields)
        .with(new Marks(OFFSET + "::bigint", "sequence", "deletes", "reason", "raw", place))
        .with(new Effect.Fingerprint(fingerprint()));
  }

  /** Partitions come in any order, which must not show in the order of the columns. */
  private List<List<Member>> schemas() {
    Map<Spool, List<Member>> members = new HashMap<>();
    bySchema.forEach((schema, spool) -> members.put(spool, schema));
    return schemaOrder.values().stream().flatMap(Set::stream).distinct().map(members::get).toList();
  }

  private String fingerprint() {
    return Digest.of(
        Stream.concat(Stream.of(texts, deletions), bySchema.values().stream())
            .map(Spool::fingerprint)
            .sorted()
            .toList());
  }

  private static JsonTexts json(Spool spool) {
    String source =
        """
        select * exclude (%1$s), if(%2$s is null, %1$s, null) as json, if(%2$s is null, null, %1$s) as shown
        from (%3$s)"""
            .formatted(TEXT, REASON, spool.query());
    String order = "(%s::hugeint << 64) + %s::bigint".formatted(PARTITION, OFFSET);
    return new JsonTexts(source, "json", order, "0", 1);
  }

  private Part jsonPart(SeenColumns seen) {
    Spool first = firstTexts.rows() == JsonTexts.SAMPLE_ROWS ? firstTexts : texts;
    JsonRows json =
        JsonRows.parse(context.session(), json(texts), json(first), context::storedType).get(0);
    List<Field> fields = new ArrayList<>(json.fields());
    for (Setting encoding : feed.format().encodings()) {
      fields.replaceAll(
          field ->
              DeliveredNames.fold(field.name()).equals(DeliveredNames.fold(encoding.key()))
                  ? ConnectJson.member(encoding).field(field.value())
                  : field);
    }
    seen.add(fields, json.sparse());
    String reasons = "coalesce(" + REASON + ", " + JsonRows.REASON + ")";
    return part(json.rows(), "false", reasons, "coalesce(json, shown)", fields);
  }

  private static Part part(
      String rows, String deletes, String reason, String raw, List<Field> fields) {
    return new Part(
        "select *, %s as deletes, %s::varchar as reason, %s::varchar as raw from (%s)"
            .formatted(deletes, reason, raw, rows),
        fields);
  }

  /**
   * Within a partition the later offset wins. Between partitions the later time does, where a
   * message counts as no older than those before it, since producers' clocks may go back.
   */
  private String sequenced(String rows) {
    if (partitions.cardinality() == 1 || context.load().key().isEmpty()) {
      return "select *, %s::bigint as sequence from (%s)".formatted(OFFSET, rows);
    }
    // The places are sorted without the values, which would be copied twice.
    return """
        from (%4$s) join (
          select %1$s, %2$s,
            row_number() over (order by latest, %1$s::integer, %2$s::bigint) as sequence
          from (
            select %1$s, %2$s,
              max(%3$s::bigint) over (partition by %1$s order by %2$s::bigint) as latest
            from (%4$s)))
        using (%1$s, %2$s)"""
        .formatted(PARTITION, OFFSET, TIME, rows);
  }

  @Override
  public void close() {
    try (texts;
        deletions) {
      firstTexts.close();
      bySchema.values().forEach(Spool::close);
    }
  }
}
