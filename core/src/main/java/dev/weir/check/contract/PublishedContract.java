package dev.weir.check.contract;

import dev.weir.base.Finding;
import dev.weir.engine.Session;
import dev.weir.lake.Relations;
import dev.weir.project.manifest.DataContract;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Optional;

/** The contract that a model's relation was published with, to which the next one answers. */
public record PublishedContract(Model model, DataContract contract) {
  /** Empty also if it is retired. */
  public static Optional<PublishedContract> find(Model model, Relations lake) {
    return last(model, lake).filter(published -> !published.contract.retired());
  }

  /** The last one, even if it is retired. */
  public static Optional<PublishedContract> last(Model model, Relations lake) {
    return StoredContract.find(model.relation(), lake)
        .map(stored -> new PublishedContract(model, stored.contract()));
  }

  /** What the project's contract for the model, or the lack of one, takes from its readers. */
  public Optional<Finding> compare(Manifest manifest, Session session, Instant now) {
    DataContract next = manifest.inventory().contracts().get(model.id());
    if (next == null) {
      return new Succession(contract, manifest).checkRemoval(model);
    }
    return new Compatibility(
            model.name(), contract, session, LocalDate.ofInstant(now, ZoneOffset.UTC))
        .check(next);
  }
}
