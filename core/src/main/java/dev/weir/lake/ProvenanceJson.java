package dev.weir.lake;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.Json;
import dev.weir.base.RelationName;
import java.util.HashMap;
import java.util.Map;

/** The stored form of a provenance. */
final class ProvenanceJson {
  private ProvenanceJson() {}

  static JsonNode write(Provenance provenance) {
    ObjectNode json =
        Json.MAPPER
            .createObjectNode()
            .put("compiled_sql", provenance.compiledSql())
            .put("fingerprint", provenance.fingerprint())
            .put("load_state", provenance.loadState())
            .put("target", provenance.target())
            .put("database", provenance.database());
    if (provenance.contract() != null) {
      json.put("contract", provenance.contract());
    }
    if (provenance.guardHistory() != null) {
      json.put("guard_history", provenance.guardHistory());
    }
    if (provenance.engine() != null) {
      json.put("engine", provenance.engine());
    }
    if (provenance.sample() != null) {
      json.put("sample", provenance.sample());
    }
    ArrayNode inputs = json.putArray("inputs");
    provenance
        .inputs()
        .forEach(
            (name, version) ->
                inputs
                    .addObject()
                    .put("schema", name.schema())
                    .put("name", name.name())
                    .put("version", version));
    return json;
  }

  static Provenance read(JsonNode json) {
    Map<RelationName, String> inputs = new HashMap<>();
    for (JsonNode input : json.path("inputs")) {
      inputs.put(
          new RelationName(input.path("schema").asText(), input.path("name").asText()),
          input.path("version").asText());
    }
    return new Provenance(
        json.path("compiled_sql").textValue(),
        json.path("fingerprint").textValue(),
        inputs,
        json.path("load_state").textValue(),
        json.path("target").textValue(),
        json.path("database").textValue(),
        json.path("contract").textValue(),
        json.path("guard_history").textValue(),
        json.path("engine").textValue(),
        json.path("sample").textValue());
  }
}
