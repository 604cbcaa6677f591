package dev.weir.lake.tree;

import dev.weir.lake.disk.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.avro.generic.GenericRecord;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.ManifestWriter;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.CloseableIterator;
import org.apache.iceberg.io.OutputFile;
import org.jspecify.annotations.Nullable;

/** Writes manifests anew under a substitution, each once. */
final class ManifestRewrite {
  /** An entry's status, as Iceberg's specification numbers it. */
  private static final int ADDED = 1;

  private static final int DELETED = 2;

  private final Substitution substitution;
  private final TreeFiles files;
  private final Map<String, Result> manifests = new HashMap<>();
  private final Map<String, List<ContentFile<?>>> replaced = new HashMap<>();
  private final Set<String> unchanged = new HashSet<>();

  /**
   * @param written null if the manifest can stay
   */
  record Result(@Nullable ManifestFile written, Totals totals) {}

  private record Entry(
      int status,
      long snapshot,
      long dataSequence,
      @Nullable Long fileSequence,
      List<ContentFile<?>> files) {}

  ManifestRewrite(Substitution substitution, TreeFiles files) {
    this.substitution = substitution;
    this.files = files;
  }

  Result rewrite(ManifestFile manifest, TableMetadata table, Snapshot snapshot) {
    return manifests.computeIfAbsent(
        manifest.path(),
        path -> Storage.get("rewrite the manifest", path, () -> read(manifest, table, snapshot)));
  }

  private Result read(ManifestFile manifest, TableMetadata table, Snapshot snapshot)
      throws IOException {
    List<Entry> entries = new ArrayList<>();
    Totals totals = new Totals();
    boolean differs = false;
    try (ManifestReader<? extends ContentFile<?>> reader = open(manifest, table, files);
        CloseableIterator<? extends ContentFile<?>> live = reader.iterator()) {
      for (GenericRecord record : AvroRecords.read(files.newInputFile(manifest.path())).records()) {
        if ((Integer) record.get("status") == DELETED) {
          Entry entry = deleted(record, manifest);
          differs |= !unchanged.contains(key((GenericRecord) record.get("data_file")));
          entries.add(entry);
          continue;
        }
        ContentFile<?> file = live.next();
        String key = key((GenericRecord) record.get("data_file"));
        List<ContentFile<?>> next = replacement(key, file, table, snapshot);
        if (!unchanged.contains(key)) {
          differs = true;
          totals.count(file, -1);
          next.forEach(each -> totals.count(each, 1));
        }
        entries.add(entry(record, manifest, next));
      }
    }
    return new Result(differs ? write(manifest, table, entries) : null, totals);
  }

  static ManifestReader<? extends ContentFile<?>> open(
      ManifestFile manifest, TableMetadata table, TreeFiles files) {
    return manifest.content() == ManifestContent.DATA
        ? ManifestFiles.read(manifest, files, table.specsById())
        : ManifestFiles.readDeleteManifest(manifest, files, table.specsById());
  }

  private List<ContentFile<?>> replacement(
      String key, ContentFile<?> file, TableMetadata table, Snapshot snapshot) {
    List<ContentFile<?>> next = replaced.get(key);
    if (next == null) {
      next = substitution.replace(file, table, snapshot);
      replaced.put(key, next);
      if (next.equals(List.of(file))) {
        unchanged.add(key);
      } else {
        next.forEach(each -> files.include(each.location()));
      }
    }
    return next;
  }

  /** The note that a file was removed goes if no snapshot so far has held that file. */
  private Entry deleted(GenericRecord record, ManifestFile manifest) {
    String key = key((GenericRecord) record.get("data_file"));
    return entry(record, manifest, replaced.getOrDefault(key, List.of()));
  }

  /** Deletion vectors share a file, each at an offset of its own. */
  private static String key(GenericRecord file) {
    return file.get("file_path") + "@" + number(file, "content_offset");
  }

  /** What an entry leaves out, it inherits from its manifest. */
  private static Entry entry(
      GenericRecord record, ManifestFile manifest, List<ContentFile<?>> next) {
    Long snapshot = number(record, "snapshot_id");
    Long dataSequence = number(record, "sequence_number");
    return new Entry(
        (Integer) record.get("status"),
        snapshot == null ? manifest.snapshotId() : snapshot,
        dataSequence == null ? manifest.sequenceNumber() : dataSequence,
        number(record, "file_sequence_number"),
        next);
  }

  private static @Nullable Long number(GenericRecord record, String field) {
    return record.hasField(field) ? (Long) record.get(field) : null;
  }

  private ManifestFile write(ManifestFile old, TableMetadata table, List<Entry> entries)
      throws IOException {
    OutputFile file =
        files.newOutputFile(
            substitution.folder(table.location()) + "/metadata/" + UUID.randomUUID() + "-m0.avro");
    PartitionSpec spec = table.spec(old.partitionSpecId());
    int version = table.formatVersion();
    return old.content() == ManifestContent.DATA
        ? write(ManifestFiles.write(version, spec, file, old.snapshotId()), DataFile.class, entries)
        : write(
            ManifestFiles.writeDeleteManifest(version, spec, file, old.snapshotId()),
            DeleteFile.class,
            entries);
  }

  private static <F extends ContentFile<F>> ManifestFile write(
      ManifestWriter<F> writer, Class<F> kind, List<Entry> entries) throws IOException {
    try (writer) {
      for (Entry entry : entries) {
        for (ContentFile<?> each : entry.files()) {
          F file = kind.cast(each);
          switch (entry.status()) {
            case ADDED -> writer.add(file, entry.dataSequence());
            case DELETED -> writer.delete(file, entry.dataSequence(), entry.fileSequence());
            default ->
                writer.existing(file, entry.snapshot(), entry.dataSequence(), entry.fileSequence());
          }
        }
      }
    }
    return writer.toManifestFile();
  }
}
