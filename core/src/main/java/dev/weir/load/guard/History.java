package dev.weir.load.guard;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.weir.base.Json;
import dev.weir.project.loads.Guard;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * The latest accepted batches of a load, oldest first.
 *
 * @param timeColumn the column whose hours the batches count, or empty
 * @param earlier the outlines of the files before those, if each member has its own: see {@link
 *     Rounds}
 * @param approvals how many held deliveries were approved, each counting less as others follow it
 * @param served the latest hours of a table that is replaced, with its rows in each
 */
record History(
    String timeColumn,
    List<Batch> batches,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<Batch> earlier,
    double approvals,
    @JsonSetter(nulls = Nulls.AS_EMPTY) NavigableMap<Long, Long> served) {
  /** The batches that a statistical guard needs. */
  static final int FEWEST = 5;

  static final int MOST = 36;

  History(String timeColumn, List<Batch> batches) {
    this(timeColumn, batches, List.of(), 0, new TreeMap<>());
  }

  static History unpack(String stored) {
    byte[] packed = Base64.getDecoder().decode(stored);
    try (InputStream json = new InflaterInputStream(new ByteArrayInputStream(packed))) {
      return Json.MAPPER.readValue(json, History.class);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Packed, since every command reads it with the catalog and only a delivery needs it. */
  String text() {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream json = new DeflaterOutputStream(packed)) {
      Json.MAPPER.writeValue(json, this);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return Base64.getEncoder().encodeToString(packed.toByteArray());
  }

  History with(Batch batch) {
    List<Batch> all = new ArrayList<>(batches);
    if (!all.isEmpty()) {
      all.add(all.remove(all.size() - 1).followedBy(batch));
    }
    all.add(batch);
    List<Batch> outlines = new ArrayList<>(earlier);
    if (all.size() > MOST) {
      outlines.add(all.remove(0).outline());
    }
    return new History(
        timeColumn, List.copyOf(all), List.copyOf(outlines), approvals * (1 - 1.0 / MOST), served);
  }

  /** Notes that the latest batch was held, though it was right. */
  History withApproval() {
    return new History(timeColumn, batches, earlier, approvals + 1, served);
  }

  History withEarlier(List<Batch> outlines) {
    return new History(timeColumn, batches, outlines, approvals, served);
  }

  History serving(NavigableMap<Long, Long> hours) {
    return new History(timeColumn, batches, earlier, approvals, Timeline.bounded(hours));
  }

  /** Without the outlines that no guard will ask for. */
  History trimmed() {
    return earlier.isEmpty() ? this : withEarlier(new Rounds(this).recent(earlier));
  }

  /**
   * Whether the latest batches are periods of one delivery, of which only the last has a sketch.
   */
  boolean isCut() {
    Batch before = batches.size() < 2 ? null : batches.get(batches.size() - 2);
    return before != null && before.rows() > 0 && before.content().sketch().isEmpty();
  }

  /** Whether a batch is here already, as the unchanged files of a table that is read whole are. */
  boolean has(Batch batch) {
    return batches.stream()
        .anyMatch(each -> each.name().equals(batch.name()) && each.hasRowsOf(batch));
  }

  /** The same under any name. */
  boolean hasRowsOf(Batch batch) {
    return batches.stream().anyMatch(batch::hasRowsOf);
  }

  /** The batches that a guard learns from. */
  List<Batch> teaching(Guard guard) {
    return batches.stream().filter(batch -> !batch.excused().contains(guard.key())).toList();
  }

  /** Only those batches. */
  History taught(Guard guard) {
    return new History(timeColumn, teaching(guard));
  }

  /** A column in the batches that the guards learn from, as long as it had the type it has now. */
  List<ColumnSummary> of(String column, ColumnSummary now) {
    List<ColumnSummary> found = new ArrayList<>();
    for (Batch batch : batches) {
      ColumnSummary earlier = batch.columns().get(column);
      if (earlier != null
          && (earlier.kind() == now.kind() || (earlier.kind().isNumber() && now.kind().isNumber()))
          && batch.teaches(column)) {
        found.add(earlier);
      }
    }
    return found;
  }
}
