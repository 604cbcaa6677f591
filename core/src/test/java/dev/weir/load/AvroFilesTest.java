package dev.weir.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.Test;

class AvroFilesTest extends ConnectorContract {
  private static final Schema ITEM =
      SchemaBuilder.record("item").fields().requiredLong("id").optionalString("amount").endRecord();

  @Override
  protected String from() {
    return "{files: landing, settle: 0}";
  }

  @Override
  protected void deliver(List<Item> items) throws IOException {
    Path folder = Files.createDirectories(project.resolve("landing"));
    Files.write(folder.resolve("%03d.avro".formatted(items.get(0).id())), avro("deflate", items));
  }

  @Test
  void readsEachCodecAndNoPartOfAFile() throws IOException {
    List<Item> items = List.of(new Item(1, "007"), new Item(2, "b"));
    try (Harbour harbour = new Harbour()) {
      for (String codec : List.of("null", "deflate", "bzip2", "zstandard", "snappy")) {
        byte[] whole = avro(codec, items);
        Dock dock = harbour.dock().deliver("a.avro", Arrays.copyOf(whole, whole.length - 18));
        assertThat(dock.result("tolerate: 100%")).contains("truncated");
        assertThat(dock.deliver("a.avro", whole).result("")).isEqualTo("1|007 / 2|b");
      }
      assertThat(harbour.dock().deliver("a.avro", "id\n1\n").result("")).contains("as Avro");
    }
  }

  /** Each item gets a block of its own. */
  private static byte[] avro(String codec, List<Item> items) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataFileWriter<GenericRecord> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
      writer.setCodec(CodecFactory.fromString(codec)).create(ITEM, bytes);
      for (Item item : items) {
        writer.append(
            new GenericRecordBuilder(ITEM)
                .set("id", item.id())
                .set("amount", item.amount())
                .build());
        writer.sync();
      }
    }
    return bytes.toByteArray();
  }
}
