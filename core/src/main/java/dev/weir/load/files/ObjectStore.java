package dev.weir.load.files;

import dev.weir.base.ConnectorModule;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.lake.store.StoreFault;
import dev.weir.load.source.Access;
import dev.weir.load.source.TransientFault;
import dev.weir.project.loads.Remote;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A connection to one bucket or container, which several threads use at once. A method throws
 * {@link TransientFault} for what may pass, and does not try again itself.
 */
public interface ObjectStore extends AutoCloseable {
  /** What a connector module provides. */
  interface Provider {
    ObjectStore open(Remote remote, Access access);
  }

  /**
   * An object as it was listed.
   *
   * @param version changes whenever the content does
   */
  record Entry(String key, long size, Instant modified, String version) {}

  /**
   * A part of a listing.
   *
   * @param next what to ask for the following page with; null after the last
   */
  record Page(List<Entry> entries, @Nullable String next) {}

  /** The objects whose keys begin with a prefix, at any depth. Folders are left out. */
  Page list(String prefix, @Nullable String token);

  /** Whether the object is still there, in this version. */
  boolean has(Entry entry);

  /** The content of this version; empty if the object has been replaced or removed. */
  Optional<InputStream> open(Entry entry);

  @Override
  void close();

  /** Whether the HTTP status of a request for one version says that it is no longer there. */
  static boolean meansChanged(int status) {
    return status == 404 || status == 412;
  }

  /** Opens a store through the module of its service. */
  static ObjectStore connect(Remote remote, Access access) {
    ConnectorModule module =
        ConnectorModule.named(remote.service().name().toLowerCase(Locale.ROOT));
    try (ConnectorModule.Scope ignored = module.enter()) {
      return module.service(Provider.class).open(remote, access);
    }
  }

  /**
   * What to throw for a failed request.
   *
   * @param status the HTTP status of the answer, or 0 if none came
   */
  static WeirException failure(Remote remote, int status, String cause, Exception failure) {
    boolean passing = StoreFault.mayPass(status);
    String hint =
        switch (status) {
          case 401, 403 -> "See that the credentials are right, and may list and read there.";
          case 404 -> "See that the bucket or container exists.";
          default -> "See that the store can be reached, and that the load's settings suit it.";
        };
    Problem problem =
        Problem.of(ErrorCode.NETWORK_ERROR, "%s cannot be read: %s", remote.root(), cause)
            .at(remote.location())
            .withHint(hint);
    return passing ? new TransientFault(problem, failure) : problem.toException(failure);
  }
}
