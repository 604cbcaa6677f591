package dev.weir.project.settings;

import dev.weir.base.ConnectorModule;
import dev.weir.lake.store.Bucket;
import dev.weir.project.loads.Remote;
import java.util.Locale;

/** What a connector module provides for warehouses in its object store. */
public interface BucketProvider {
  /** Signs in, with the credentials that weir.yml names or else with those that the SDK finds. */
  Bucket open(Remote remote, ProjectOptions options);

  /** Opens a bucket through the module of its service. */
  static Bucket connect(Remote remote, ProjectOptions options) {
    ConnectorModule module =
        ConnectorModule.named(remote.service().name().toLowerCase(Locale.ROOT));
    try (ConnectorModule.Scope ignored = module.enter()) {
      return module
          .service(BucketProvider.class, provider -> provider.service() == remote.service())
          .open(remote, options);
    }
  }

  Remote.Service service();
}
