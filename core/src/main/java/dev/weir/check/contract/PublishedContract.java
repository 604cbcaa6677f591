package dev.weir.check.contract;

import dev.weir.base.Finding;
import dev.weir.base.Json;
import dev.weir.engine.Session;
import dev.weir.lake.Relations;
import dev.weir.project.manifest.DataContract;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The contract that a model's relation was published with, to which the next one answers. */
public record PublishedContract(Model model, DataContract contract) {
  public static Optional<PublishedContract> find(Model model, Relations lake) {
    return lake.find(model.relation())
        .map(relation -> relation.provenance().contract())
        .map(text -> new PublishedContract(model, Json.read(text, DataContract.class)));
  }

  /** What the project's contract for the model, or the lack of one, takes from its readers. */
  public Optional<Finding> compare(Manifest manifest, Session session, Instant now) {
    Compatibility earlier =
        new Compatibility(
            model.name(), contract, session, LocalDate.ofInstant(now, ZoneOffset.UTC));
    Map<String, DataContract> written = manifest.inventory().contracts();
    DataContract next = written.get(model.id());
    return next == null ? earlier.checkRemoval(List.copyOf(written.values())) : earlier.check(next);
  }
}
