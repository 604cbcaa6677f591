package dev.weir.lake.rest;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.Json;
import java.util.Map;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

class TableUpdatesTest {
  @Test
  void aTableWhoseSpecsAServerWouldNumberOtherwiseIsRefused() {
    Schema ids = new Schema(Types.NestedField.optional(1, "id", Types.LongType.get()));
    TableMetadata table =
        TableMetadata.buildFrom(
                TableMetadata.newTableMetadata(ids, PartitionSpec.unpartitioned(), "/t", Map.of()))
            .addPartitionSpec(PartitionSpec.builderFor(ids).identity("id").build())
            .build();
    ObjectNode json = (ObjectNode) Json.tree(TableMetadataParser.toJson(table));
    ((ObjectNode) json.get("partition-specs").get(1)).put("spec-id", 2);

    assertThatThrownBy(() -> TableUpdates.creating(TableMetadataParser.fromJson(json.toString())))
        .hasMessageContaining("partition specs otherwise");
  }
}
