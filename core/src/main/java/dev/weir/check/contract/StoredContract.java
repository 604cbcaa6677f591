package dev.weir.check.contract;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.Json;
import dev.weir.base.RelationName;
import dev.weir.lake.Relations;
import dev.weir.lake.Stage;
import dev.weir.project.manifest.DataContract;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a relation's provenance keeps of its contract. A retired one stays on record, so that its
 * versions are not used again.
 *
 * @param naming null if the lake has no record of it
 */
public record StoredContract(DataContract contract, @Nullable Naming naming) {
  /** The naming is one more key of the contract's own JSON. */
  record Written(@JsonUnwrapped DataContract contract, Naming naming) {}

  public static Optional<StoredContract> find(RelationName name, Relations lake) {
    return lake.find(name)
        .map(relation -> relation.provenance().contract())
        .map(StoredContract::read);
  }

  /** Puts a contract, or the lack of one, on record for a relation, if that exists. */
  public static void store(RelationName name, Optional<StoredContract> stored, Stage stage) {
    String text = stored.map(StoredContract::write).orElse(null);
    stage
        .find(name)
        .ifPresent(built -> stage.setProvenance(name, built.provenance().withContract(text)));
  }

  /** Equal for two contracts that differ at most in where they are written. */
  public JsonNode substance() {
    JsonNode json = Json.MAPPER.valueToTree(contract);
    json.findParents("location").forEach(part -> ((ObjectNode) part).remove("location"));
    return json;
  }

  private static StoredContract read(String text) {
    JsonNode naming = Json.tree(text).get("naming");
    return new StoredContract(
        Json.read(text, DataContract.class),
        naming == null ? null : Json.MAPPER.convertValue(naming, Naming.class));
  }

  private String write() {
    return Json.write(naming == null ? contract : new Written(contract, naming));
  }
}
