package dev.weir.connectors.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.load.records.JsonTexts;
import java.nio.ByteBuffer;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

class JsonMessagesTest extends TopicFixture {
  @Test
  void typesComeFromAllBatchesAndNumbersStayExact() throws Exception {
    define("", "batch_size: 2, metadata: [key, partition, offset],");
    send(0, "a", "{'id': 1, 'price': 1, 'zip': '12345', 'day': '2026-01-02', 'tags': ['é']}");
    send(0, null, "{\r\n'id': 2,\n'price': 2, 'zip': '', 'day': null}");
    send(0, "b", "{'ID': 3, 'price': 0.12345678901234567891, 'zip': '007', 'day': null}");
    load.build();

    assertThat(load.types())
        .containsExactly(
            "id BIGINT",
            "price DECIMAL(38,20)",
            "zip VARCHAR",
            "day DATE",
            "tags JSON",
            "_key VARCHAR",
            "_partition INTEGER",
            "_offset BIGINT");
    assertThat(load.sql("select price, zip, tags ->> 0, _key, _offset from raw.items order by id"))
        .containsExactly(
            "1.00000000000000000000,12345,é,a,0",
            "2.00000000000000000000,\"\",,,1",
            "0.12345678901234567891,007,,b,2");
  }

  @Test
  @SuppressWarnings("FutureReturnValueIgnored") // A message that is lost shows in the count.
  void columnsOfALargeBatchComeInTheOrderOfItsPartitions() throws Exception {
    topic = broker.newTopic(2, Map.of());
    define("", "");
    send(1, null, "{'other': 'x', 'id': -1}");
    for (int id = 0; id < JsonTexts.SAMPLE_ROWS; id++) {
      broker.producer.send(new ProducerRecord<>(topic, 0, null, json("{'id': " + id + "}")));
    }
    send(0, null, "{'late': true, 'id': -2}");

    assertThat(load.build()).isEqualTo("read=2050 inserted=2050");
    assertThat(load.types()).containsExactly("id BIGINT", "late BOOLEAN", "other VARCHAR");
  }

  @Test
  void poisonIsQuarantinedWithItsPlace() throws Exception {
    define("tolerate: 10, columns: {id: bigint},", "");
    send("{'id': 1}", "{'id': ", "[1]", "", "{'id': 1.5}");
    broker.send(topic, 0, null, new byte[] {-1, 0});
    send(0, "1", null);

    assertThat(load.build()).isEqualTo("read=7 quarantined=6 inserted=1");
    assertThat(reasons())
        .map(reason -> reason.replace("\"", "").replace("topic " + topic + ", partition 0, ", ""))
        .containsExactly(
            "offset 1: it is not valid JSON",
            "offset 2: it is not a JSON object",
            "offset 3: it is not valid JSON",
            "offset 4: column 'id': '1.5' does not fit BIGINT",
            "offset 5: it is not UTF-8",
            "offset 6: it is a tombstone, and only 'mode: upsert' has keys to delete");
    assertThat(load.sql("select _record from raw.items__quarantine where _line = 5"))
        .containsExactly("0xff00");
  }

  @Test
  void laterOffsetsWinAndTombstonesDelete() throws Exception {
    define(UPSERT, "");
    send("{'id': 1, 'state': 'a'}", "{'id': 1, 'state': 'b'}", "{'id': 1, 'state': 'a'}");
    send("{'id': 2, 'state': 'a'}", "{'id': 3, 'state': 'a'}", "{'id': 4, 'state': 'a'}");
    send(0, "4", null);
    load.build();
    assertThat(load.rows()).containsExactly("1,a", "2,a", "3,a");

    send(0, "{'id': 2}", null);
    assertThat(load.build()).isEqualTo("read=1 deleted=1");

    send(0, "'3'", null);
    send("{'id': 3, 'state': 'back'}");
    load.build();
    assertThat(load.rows()).containsExactly("1,a", "3,back");
  }

  @Test
  void binaryKeysNeedTheirFormat() throws Exception {
    define(UPSERT + " order_by: version,", "");
    send("{'id': 1, 'version': 5}", "{'id': 2, 'version': 5}");
    load.build();
    broker.send(topic, 0, ByteBuffer.allocate(8).putLong(2).array(), null);
    assertThat(load.run(1, "build")).contains("key_format");

    define(UPSERT + " order_by: version,", "key_format: integer,");
    load.build();
    assertThat(load.rows()).containsExactly("1,5");
  }

  @Test
  void onlyAColumnThatWasAlwaysThereIsMissed() throws Exception {
    define("", "");
    send("{'id': 1, 'name': 'a', 'note': 'x'}", "{'id': 2, 'name': 'b'}");
    load.build();
    send("{'id': 3, 'name': 'c'}");
    load.build();
    send("{'id': 4, 'title': 'd'}");
    assertThat(load.run(1, "build")).contains("name", "title");

    load.run(0, "approve", "--rename", "name=title");
    send("{'id': 5, 'title': 'e'}");
    load.build();
    assertThat(load.rows()).containsExactly("1,a,x", "2,b,", "3,c,", "4,d,", "5,e,");
  }
}
