package dev.weir.lake.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.type;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.Json;
import java.util.Map;
import org.apache.iceberg.MetadataUpdate;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotParser;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

class TableUpdatesTest {
  private static final Schema IDS =
      new Schema(Types.NestedField.optional(1, "id", Types.LongType.get()));

  @Test
  void aSnapshotThatWasBuiltLongBeforeItsTableIsDatedByTheTable() {
    TableMetadata served =
        TableMetadata.newTableMetadata(IDS, PartitionSpec.unpartitioned(), "/t", Map.of());
    Snapshot held =
        SnapshotParser.fromJson(
            """
            {"snapshot-id": 7, "sequence-number": 1, "timestamp-ms": 1000, "manifest-list": "/t/list"}""");
    TableMetadata wanted = TableMetadata.buildFrom(served).setBranchSnapshot(held, "main").build();

    assertThat(new SnapshotUpdates(served, wanted, RestCatalog.History.SNAPSHOTS).updates())
        .first(type(MetadataUpdate.AddSnapshot.class))
        .extracting(update -> update.snapshot().timestampMillis())
        .isEqualTo(served.lastUpdatedMillis());
  }

  @Test
  void aTableWhoseSpecsAServerWouldNumberOtherwiseIsRefused() {
    TableMetadata table =
        TableMetadata.buildFrom(
                TableMetadata.newTableMetadata(IDS, PartitionSpec.unpartitioned(), "/t", Map.of()))
            .addPartitionSpec(PartitionSpec.builderFor(IDS).identity("id").build())
            .build();
    ObjectNode json = (ObjectNode) Json.tree(TableMetadataParser.toJson(table));
    ((ObjectNode) json.get("partition-specs").get(1)).put("spec-id", 2);

    assertThatThrownBy(() -> TableUpdates.creating(TableMetadataParser.fromJson(json.toString())))
        .hasMessageContaining("partition specs otherwise");
  }
}
