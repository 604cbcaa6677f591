package dev.weir.lake.tree;

import dev.weir.lake.disk.Storage;
import java.io.IOException;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/** Gathers the files that some snapshots need. What several of them share is read once. */
public final class Reach {
  private final TreeFiles files;
  private final Set<String> reached = new HashSet<>();

  public Reach(TreeFiles files) {
    this.files = files;
  }

  /** The locations so far, as the metadata spells them. */
  public Set<String> locations() {
    return Collections.unmodifiableSet(reached);
  }

  public void addFile(String location) {
    reached.add(location);
  }

  /** Adds a snapshot's manifests, live files and statistics. */
  public void addSnapshot(TableMetadata table, Snapshot snapshot) {
    table.statisticsFiles().stream()
        .filter(file -> file.snapshotId() == snapshot.snapshotId())
        .forEach(file -> reached.add(file.path()));
    table.partitionStatisticsFiles().stream()
        .filter(file -> file.snapshotId() == snapshot.snapshotId())
        .forEach(file -> reached.add(file.path()));
    String list = snapshot.manifestListLocation();
    if (list == null || reached.add(list)) {
      Storage.run(
          "read the manifests of",
          Objects.requireNonNullElse(list, table.location()),
          () -> addManifests(table, snapshot));
    }
  }

  private void addManifests(TableMetadata table, Snapshot snapshot) throws IOException {
    for (ManifestFile manifest : snapshot.allManifests(files)) {
      if (reached.add(manifest.path())) {
        try (ManifestReader<? extends ContentFile<?>> reader =
            ManifestRewrite.open(manifest, table, files).select(List.of("file_path"))) {
          reader.forEach(file -> reached.add(file.location()));
        }
      }
    }
  }
}
