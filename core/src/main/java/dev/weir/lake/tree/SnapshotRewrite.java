package dev.weir.lake.tree;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.Digest;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.lake.disk.Storage;
import dev.weir.lake.iceberg.TableState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotParser;
import org.apache.iceberg.TableMetadata;

/** Writes snapshots' manifest lists anew under a substitution, each once. */
final class SnapshotRewrite {
  private static final String MANIFEST_LIST = "manifest-list";

  private final Substitution substitution;
  private final TreeFiles files;
  private final ManifestRewrite manifests;
  private final Map<String, Result> lists = new HashMap<>();

  private record Result(String list, Totals totals) {}

  SnapshotRewrite(Substitution substitution, TreeFiles files) {
    this.substitution = substitution;
    this.files = files;
    this.manifests = new ManifestRewrite(substitution, files);
  }

  /** Rewrites what a snapshot holds, and mends its JSON to match. Its id stays. */
  void rewrite(ObjectNode json, TableMetadata table) {
    if (!json.has(MANIFEST_LIST)) {
      throw Problem.of(
              ErrorCode.NOT_SUPPORTED,
              "The table at %s has a snapshot without a manifest list.",
              table.location())
          .withHint("Expire that snapshot with the engine that wrote it.")
          .toException();
    }
    String list = json.get(MANIFEST_LIST).asText();
    if (!files.exists(list)) {
      json.put(MANIFEST_LIST, substitution.locate(list));
      return;
    }
    Snapshot snapshot = SnapshotParser.fromJson(json.toString());
    Result result =
        lists.computeIfAbsent(
            list, unused -> Storage.get("rewrite", list, () -> rewriteList(snapshot, table)));
    json.put(MANIFEST_LIST, result.list());
    if (!result.totals().isEmpty() && json.get("summary") instanceof ObjectNode summary) {
      result.totals().applyTo(summary);
      substitution
          .edition()
          .map(edition -> Digest.of(List.of(TableState.rowsOf(snapshot), edition)).substring(0, 32))
          .ifPresent(rows -> summary.put(TableState.ROWS_OF, rows));
    }
  }

  private Result rewriteList(Snapshot snapshot, TableMetadata table) throws IOException {
    String location = snapshot.manifestListLocation();
    List<ManifestFile> listed = snapshot.allManifests(files);
    listed.stream()
        .filter(manifest -> manifest.content() == ManifestContent.DATA)
        .forEach(manifest -> manifests.rewrite(manifest, table, snapshot));
    AvroRecords list = AvroRecords.read(files.newInputFile(location));
    Totals totals = new Totals();
    boolean differs = false;
    for (int index = 0; index < listed.size(); index++) {
      ManifestFile manifest = listed.get(index);
      GenericRecord record = list.records().get(index);
      ManifestRewrite.Result result = manifests.rewrite(manifest, table, snapshot);
      totals.include(result.totals());
      ManifestFile written = result.written();
      String path = written == null ? substitution.locate(manifest.path()) : written.path();
      differs |= !path.equals(manifest.path());
      AvroRecords.set(record, ManifestFile.PATH.fieldId(), path);
      if (written != null) {
        describe(written, record);
      }
    }
    if (!differs) {
      return new Result(substitution.locate(location), totals);
    }
    String next =
        "%s/metadata/snap-%s-1-%s.avro"
            .formatted(
                substitution.folder(table.location()), snapshot.snapshotId(), UUID.randomUUID());
    list.write(files.newOutputFile(next));
    return new Result(next, totals);
  }

  private static void describe(ManifestFile manifest, GenericRecord record) {
    AvroRecords.set(record, ManifestFile.LENGTH.fieldId(), manifest.length());
    AvroRecords.set(record, ManifestFile.ADDED_FILES_COUNT.fieldId(), manifest.addedFilesCount());
    AvroRecords.set(
        record, ManifestFile.EXISTING_FILES_COUNT.fieldId(), manifest.existingFilesCount());
    AvroRecords.set(
        record, ManifestFile.DELETED_FILES_COUNT.fieldId(), manifest.deletedFilesCount());
    AvroRecords.set(record, ManifestFile.ADDED_ROWS_COUNT.fieldId(), manifest.addedRowsCount());
    AvroRecords.set(
        record, ManifestFile.EXISTING_ROWS_COUNT.fieldId(), manifest.existingRowsCount());
    AvroRecords.set(record, ManifestFile.DELETED_ROWS_COUNT.fieldId(), manifest.deletedRowsCount());
    AvroRecords.field(record, ManifestFile.PARTITION_SUMMARIES.fieldId())
        .ifPresent(field -> record.put(field.pos(), partitions(manifest, field.schema())));
  }

  /** The bounds of a partition's values are statistics of the rows too. */
  private static List<GenericRecord> partitions(ManifestFile manifest, Schema optionalList) {
    Schema element =
        optionalList.getTypes().stream()
            .filter(type -> type.getType() == Schema.Type.ARRAY)
            .findFirst()
            .orElseThrow()
            .getElementType();
    List<GenericRecord> records = new ArrayList<>();
    for (ManifestFile.PartitionFieldSummary summary : manifest.partitions()) {
      GenericRecord record = new GenericData.Record(element);
      AvroRecords.set(record, summaryField("contains_null"), summary.containsNull());
      AvroRecords.set(record, summaryField("contains_nan"), summary.containsNaN());
      AvroRecords.set(record, summaryField("lower_bound"), summary.lowerBound());
      AvroRecords.set(record, summaryField("upper_bound"), summary.upperBound());
      records.add(record);
    }
    return records;
  }

  private static int summaryField(String name) {
    return ManifestFile.PARTITION_SUMMARY_TYPE.field(name).fieldId();
  }
}
