package dev.weir.lake.iceberg;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.Json;
import java.util.List;
import org.apache.iceberg.MetadataUpdate;
import org.apache.iceberg.MetadataUpdateParser;
import org.apache.iceberg.UpdateRequirement;
import org.apache.iceberg.UpdateRequirementParser;

/** A change in the terms of Iceberg's REST protocol: what must be true, and what to do then. */
public record IcebergChange(List<UpdateRequirement> requirements, List<MetadataUpdate> updates) {
  public IcebergChange {
    requirements = List.copyOf(requirements);
    updates = List.copyOf(updates);
  }

  public static IcebergChange fromJson(JsonNode json) {
    return new IcebergChange(
        json.required("requirements").valueStream().map(UpdateRequirementParser::fromJson).toList(),
        json.required("updates").valueStream().map(MetadataUpdateParser::fromJson).toList());
  }

  public JsonNode toJson() {
    ObjectNode json = Json.MAPPER.createObjectNode();
    ArrayNode required = json.putArray("requirements");
    requirements.forEach(each -> required.add(Json.tree(UpdateRequirementParser.toJson(each))));
    ArrayNode updated = json.putArray("updates");
    updates.forEach(each -> updated.add(Json.tree(MetadataUpdateParser.toJson(each))));
    return json;
  }
}
