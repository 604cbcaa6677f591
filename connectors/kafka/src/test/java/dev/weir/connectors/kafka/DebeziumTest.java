package dev.weir.connectors.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.json.JsonConverter;
import org.junit.jupiter.api.Test;

/** Events with a schema are written by Kafka Connect's own converter. */
class DebeziumTest extends TopicFixture {
  private static final String DEBEZIUM = "format: debezium,";
  private static final Schema VARIABLE =
      SchemaBuilder.struct()
          .name("io.debezium.data.VariableScaleDecimal")
          .field("scale", Schema.INT32_SCHEMA)
          .field("value", Schema.BYTES_SCHEMA)
          .build();
  private static final Schema KEY = SchemaBuilder.struct().field("id", Schema.INT32_SCHEMA).build();
  private static final Schema ROW =
      SchemaBuilder.struct()
          .optional()
          .field("id", Schema.INT32_SCHEMA)
          .field("price", Decimal.builder(4).parameter("connect.decimal.precision", "24").build())
          .field("ratio", VARIABLE)
          .field("born", SchemaBuilder.int32().name("io.debezium.time.Date").build())
          .field("seen", SchemaBuilder.int64().name("io.debezium.time.MicroTimestamp").build())
          .field("opens", SchemaBuilder.int64().name("io.debezium.time.MicroTime").build())
          .field("paid", SchemaBuilder.string().name("io.debezium.time.ZonedTimestamp").build())
          .build();
  private static final Schema EVENT =
      SchemaBuilder.struct()
          .field("before", ROW)
          .field("after", ROW)
          .field("op", Schema.STRING_SCHEMA)
          .build();
  private static final String VALUES =
      ",-12345678901234567890.1234,0.005,1969-12-31,2026-01-02 03:04:05.678901,00:00:01.5,2026-01-02 02:00:00.25+00";

  @Test
  void schemaGivesExactTypes() throws Exception {
    define(UPSERT, DEBEZIUM);
    sendChanges(Map.of("schemas.enable", true));
    assertExact();
  }

  @Test
  void decimalsMayBeNumbers() throws Exception {
    define(UPSERT, DEBEZIUM);
    sendChanges(Map.of("schemas.enable", true, "decimal.format", "NUMERIC"));
    assertExact();
  }

  @Test
  void encodingsStandInForASchema() throws Exception {
    define(
        UPSERT,
        DEBEZIUM
            + " encodings: {price: 'Decimal(24,4)', ratio: VariableScaleDecimal, born: Date,"
            + " seen: MicroTimestamp, opens: MicroTime},");
    sendChanges(Map.of("schemas.enable", false));
    load.build();
    assertThat(load.rows()).containsExactly("1" + VALUES, "3" + VALUES);
  }

  @Test
  void aTombstoneFollowsTheDeletionOfAnEarlierBatch() throws Exception {
    define(UPSERT, DEBEZIUM);
    send(0, "2", "{'op': 'c', 'after': {'id': 1}}");
    send(0, "1", "{'op': 'c', 'after': {'id': 2}}");
    send(0, "2", "{'op': 'd', 'before': {'id': 1}}");
    load.build();

    send(0, "2", null);
    assertThat(load.build()).startsWith("read=1 ");
    assertThat(load.rows()).containsExactly("2");
  }

  @Test
  void halfASurrogatePairIsUnreadable() throws Exception {
    define(UPSERT, DEBEZIUM);
    send(
        "{'op': 'r', 'after': {'id': 1, 'name': 'a'}}",
        "{'op': 'r', 'after': {'id': 2, 'name': '\\ud83d'}}");
    assertThat(load.run(1, "build")).contains("not valid Unicode");
  }

  @Test
  void truncationIsHeldAndApprovalEmptiesTheTable() throws Exception {
    define(UPSERT, DEBEZIUM);
    send("{'op': 'r', 'after': {'id': 1}}", "{'op': 'r', 'after': {'id': 2}}");
    load.build();
    send("{'op': 'c', 'after': {'id': 3}}", "{'op': 't'}", "{'op': 'c', 'after': {'id': 2}}");

    assertThat(load.run(1, "build")).contains("was truncated", "offset 3");
    assertThat(load.rows()).containsExactly("1", "2");
    load.run(0, "approve");
    assertThat(load.rows()).containsExactly("2");

    send("{'op': 't'}", "{'op': 'c', 'after': {'id': 4}}");
    load.run(1, "build");
    load.run(0, "reject");
    load.build();
    assertThat(load.rows()).containsExactly("2", "4");
  }

  @Test
  void truncationAmongPartitionsDeletesNothing() throws Exception {
    topic = broker.newTopic(2, Map.of());
    define(UPSERT, DEBEZIUM);
    send(0, null, "{'op': 't'}");
    send(1, null, "{'op': 'c', 'after': {'id': 1}}");
    assertThat(load.run(1, "build")).contains("With several partitions");
    load.run(0, "approve");
    assertThat(load.rows()).containsExactly("1");
  }

  @Test
  void eventsThatWouldGiveWrongRowsAreUnreadable() throws Exception {
    define(UPSERT + " tolerate: 9,", DEBEZIUM + " encodings: {born: Date},");
    send(
        "{'op': 'c', 'after': {'id': 1, 'born': 1, 'text': 'long'}}",
        "{'op': 'u', 'after': {'id': 1, 'born': 2, 'text': '__debezium_unavailable_value'}}",
        "{'op': 'u', 'after': {'id': 1, 'text': {'__debezium_unavailable_value': ''}}}",
        "{'op': 'u', 'after': {'id': 1, 'text': %s}}"
            .formatted(Arrays.toString(Broker.bytes("__debezium_unavailable_value"))),
        "{'op': 'u', 'after': {'id': 1, 'born': 'x', 'text': 'long'}}",
        "{'op': 'd', 'before': {'id': null}}",
        "{'op': 'm'}",
        "{'op': 'u', 'after': '{}'}",
        "{'id': 1}",
        "{'op'");
    assertThat(load.build()).isEqualTo("read=10 quarantined=9 inserted=1");
    assertThat(String.join("\n", reasons()))
        .containsSubsequence(
            "Debezium's placeholder",
            "column 'born': 'x'",
            "comes without its id",
            "changes no row",
            "'after' is not a row",
            "no Debezium change event",
            "not valid JSON");
  }

  private void assertExact() {
    assertThat(load.build()).startsWith("read=6");
    assertThat(load.types())
        .containsExactly(
            "id INTEGER",
            "price DECIMAL(24,4)",
            "ratio DOUBLE",
            "born DATE",
            "seen TIMESTAMP",
            "opens TIME",
            "paid TIMESTAMP WITH TIME ZONE");
    assertThat(load.rows()).containsExactly("1" + VALUES, "3" + VALUES);
  }

  private void sendChanges(Map<String, Object> settings) throws Exception {
    try (JsonConverter converter = new JsonConverter()) {
      converter.configure(settings, false);
      List<Struct> events =
          List.of(
              new Struct(EVENT).put("op", "r").put("after", row(1).put("born", 5)),
              new Struct(EVENT).put("op", "c").put("after", row(2)),
              new Struct(EVENT).put("op", "c").put("after", row(3)),
              new Struct(EVENT).put("op", "u").put("after", row(1)),
              new Struct(EVENT).put("op", "d").put("before", row(2)));
      for (Struct event : events) {
        broker.send(topic, 0, null, converter.fromConnectData(topic, EVENT, event));
      }
      broker.send(
          topic, 0, converter.fromConnectData(topic, KEY, new Struct(KEY).put("id", 2)), null);
    }
  }

  private static Struct row(int id) {
    return new Struct(ROW)
        .put("id", id)
        .put("price", new BigDecimal("-12345678901234567890.1234"))
        .put("ratio", new Struct(VARIABLE).put("scale", 3).put("value", new byte[] {5}))
        .put("born", -1)
        .put("seen", 1_767_323_045_678_901L)
        .put("opens", 1_500_000L)
        .put("paid", "2026-01-02T03:00:00.25+01:00");
  }
}
