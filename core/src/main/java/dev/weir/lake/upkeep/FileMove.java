package dev.weir.lake.upkeep;

import dev.weir.lake.tree.Substitution;
import dev.weir.lake.warehouse.Warehouse;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/** Names data and delete files where {@link #locate} says that they now are. No row changes. */
abstract class FileMove implements Substitution {
  private final Warehouse files;
  private final Relocation.DeleteWriter writer;

  FileMove(Warehouse files, Relocation.DeleteWriter writer) {
    this.files = files;
    this.writer = writer;
  }

  @Override
  public List<ContentFile<?>> replace(ContentFile<?> file, TableMetadata table, Snapshot snapshot) {
    PartitionSpec spec = table.spec(file.specId());
    String located = locate(file.location());
    if (file instanceof DeleteFile delete) {
      return List.of(moved(delete, spec, folder(table.location())));
    }
    return List.of(
        located.equals(file.location())
            ? file
            : DataFiles.builder(spec).copy((DataFile) file).withPath(located).build());
  }

  private DeleteFile moved(DeleteFile file, PartitionSpec spec, String folder) {
    if (file.content() == FileContent.POSITION_DELETES && file.format() != FileFormat.PUFFIN) {
      return writer.relocate(file, spec, files, folder, this::locate);
    }
    FileMetadata.Builder copy =
        FileMetadata.deleteFileBuilder(spec).copy(file).withPath(locate(file.location()));
    if (file.content() == FileContent.EQUALITY_DELETES) {
      copy.ofEqualityDeletes(file.equalityFieldIds().stream().mapToInt(id -> id).toArray());
    } else {
      copy.withReferencedDataFile(locate(file.referencedDataFile()));
    }
    return copy.build();
  }

  @Override
  public Optional<String> edition() {
    return Optional.empty();
  }
}
