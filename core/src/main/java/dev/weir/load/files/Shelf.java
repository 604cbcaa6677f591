package dev.weir.load.files;

import dev.weir.base.ConnectorModule;
import dev.weir.base.ConnectorModule.Scope;
import dev.weir.load.source.Access;
import dev.weir.project.loads.FileOrigin;
import dev.weir.project.loads.Newest;
import dev.weir.project.loads.Remote;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The place where a load's files lie, open for as long as they are read. */
public final class Shelf implements AutoCloseable {
  private final FileOrigin from;
  private final Access access;
  private @Nullable ObjectStore store;

  public Shelf(FileOrigin from, Access access) {
    this.from = from;
    this.access = access;
  }

  public Access access() {
    return access;
  }

  /** The files that the load names, in the order of their names. Call it once. */
  public List<SourceFile> list() {
    Remote remote = from.remote();
    FileListing listing = new FileListing(from);
    List<SourceFile> files =
        remote == null ? listing.local(access.projectDirectory()) : list(remote, listing);
    Newest newest = from.newest();
    return newest == null ? files : NewestDelivery.among(files, newest);
  }

  private List<SourceFile> list(Remote remote, FileListing listing) {
    ObjectStore opened = access.retrying(() -> ObjectStore.connect(remote, access));
    store = opened;
    try (Scope ignored = ConnectorModule.around(opened)) {
      return listing.remote(remote.path(), prefix -> entries(opened, prefix)).stream()
          .map(entry -> new RemoteObject(remote, opened, entry, access).file())
          .sorted(Comparator.comparing(SourceFile::name))
          .toList();
    }
  }

  private List<ObjectStore.Entry> entries(ObjectStore opened, String prefix) {
    List<ObjectStore.Entry> entries = new ArrayList<>();
    String next = null;
    do {
      String token = next;
      ObjectStore.Page page = access.retrying(() -> opened.list(prefix, token));
      entries.addAll(page.entries());
      next = page.next();
    } while (next != null);
    return entries;
  }

  @Override
  public void close() {
    if (store != null) {
      store.close();
    }
  }
}
