package dev.weir.load.read;

import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Sql;
import dev.weir.base.WeirException;
import dev.weir.load.files.BadFileException;
import dev.weir.load.files.Content;
import dev.weir.load.files.Scratch;
import dev.weir.load.records.AvroColumns;
import dev.weir.load.records.Carriage.Member;
import dev.weir.load.records.UnreadableRecord;
import dev.weir.load.source.Field;
import dev.weir.load.source.Spool;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.jspecify.annotations.Nullable;

/** Parses an Avro container file. A row's line is its number in the file. */
record AvroFile(Content content, Cancellation cancellation) {
  /** The line, the reason, and the record of a row that has a reason. */
  private static final int MARKS = 3;

  Parsed parse(Scratch scratch) {
    try (InputStream stored = Files.newInputStream(content.path())) {
      AvroBlocks blocks = new AvroBlocks(content.file(), stored);
      JsonRecords.requireWithinLimits(blocks.schema(), place());
      Schema schema =
          new Schema.Parser(NameValidator.NO_VALIDATION)
              .setValidateDefaults(false)
              .parse(blocks.schema());
      List<Member> members = AvroColumns.of(schema);
      try (Spool spool = new Spool(scratch.newFile(), MARKS + members.size())) {
        copy(blocks, AvroColumns.reader(schema), members, spool);
        return parsed(members, spool);
      }
    } catch (WeirException failure) {
      throw failure;
    } catch (EOFException failure) {
      throw Lines.cutOff(content, 0);
    } catch (IOException | RuntimeException failure) {
      throw new BadFileException(
          ErrorCode.UNREADABLE_FILE,
          place(),
          "The file cannot be read as Avro: " + failure.getMessage() + ".",
          "Have it sent again.");
    } catch (StackOverflowError | OutOfMemoryError beyond) {
      // Avro follows a recursive schema, and believes a length, as far as the data says.
      throw new BadFileException(
          ErrorCode.LIMIT_EXCEEDED,
          place(),
          "A record is too large or too deeply nested to be held in memory.",
          "Deliver flatter or smaller records.");
    }
  }

  private void copy(
      AvroBlocks blocks, GenericDatumReader<Object> reader, List<Member> members, Spool spool)
      throws IOException {
    for (AvroBlocks.Block block = blocks.next(); block != null; block = blocks.next()) {
      cancellation.check();
      BinaryDecoder decoder = block.decoder();
      for (long index = 0; index < block.records(); index++) {
        add(reader.read(null, decoder), members, spool);
      }
      if (!decoder.isEnd()) {
        throw new IOException("a block holds more than its records");
      }
    }
  }

  private static void add(@Nullable Object datum, List<Member> members, Spool spool) {
    List<@Nullable String> texts = new ArrayList<>();
    String reason = null;
    try {
      for (Member member : members) {
        texts.add(datum == null ? null : member.text(datum));
      }
    } catch (UnreadableRecord unfit) {
      reason = unfit.reason();
    }
    spool.add(Long.toString(spool.rows() + 1));
    spool.add(reason);
    spool.add(reason == null ? null : String.valueOf(datum));
    for (int index = 0; index < members.size(); index++) {
      spool.add(reason == null ? texts.get(index) : null);
    }
    spool.endRow();
  }

  private static Parsed parsed(List<Member> members, Spool spool) {
    List<Field> fields = new ArrayList<>();
    StringJoiner record =
        new StringJoiner(", ", "coalesce(" + Spool.column(2) + ", json_object(", ")::varchar)");
    for (Member member : members) {
      String text = Spool.column(MARKS + fields.size());
      fields.add(member.field(text));
      record.add(Sql.literal(member.name()) + ", " + text);
    }
    return new Parsed(Parsed.numbered(spool), 0, spool.rows(), fields, record.toString(), Set.of());
  }

  private Location place() {
    return Location.of(content.file().name());
  }
}
