package dev.weir.load.tables;

import dev.weir.base.ConnectorModule;
import dev.weir.base.ConnectorModule.Scope;
import dev.weir.load.files.ObjectStore;
import dev.weir.load.files.ObjectStore.Entry;
import dev.weir.load.source.Access;
import dev.weir.project.loads.Remote;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Copies of a source table's objects on this machine, since the engine reads only local files. */
final class Downloads implements AutoCloseable {
  private final Access access;
  private final Supplier<Path> newFile;
  private final Map<String, ObjectStore> stores = new HashMap<>();
  private final Map<String, Entry> listed = new HashMap<>();
  private final Map<String, Path> copies = new HashMap<>();

  Downloads(Access access, Supplier<Path> newFile) {
    this.access = access;
    this.newFile = newFile;
  }

  /** The objects whose keys begin with a remote's path. */
  List<Entry> list(Remote remote) {
    ObjectStore store = store(remote);
    List<Entry> entries = new ArrayList<>();
    try (Scope ignored = ConnectorModule.around(store)) {
      String token = null;
      do {
        access.cancellation().check();
        ObjectStore.Page page = store.list(remote.path(), token);
        entries.addAll(page.entries());
        token = page.next();
      } while (token != null);
    }
    entries.forEach(entry -> listed.put(remote.root() + "/" + entry.key(), entry));
    return entries;
  }

  /** Empty if there is no such object. */
  Optional<Path> copyOf(Remote remote) {
    String location = remote.root() + "/" + remote.path();
    Path earlier = copies.get(location);
    if (earlier != null && Files.exists(earlier)) {
      return Optional.of(earlier);
    }
    if (!listed.containsKey(location)) {
      list(remote);
    }
    Optional<Path> copy =
        Optional.ofNullable(listed.get(location)).flatMap(entry -> download(remote, entry));
    copy.ifPresent(file -> copies.put(location, file));
    return copy;
  }

  private Optional<Path> download(Remote remote, Entry entry) {
    access.cancellation().check();
    ObjectStore store = store(remote);
    try (Scope ignored = ConnectorModule.around(store);
        InputStream content = store.open(entry).orElse(null)) {
      if (content == null) {
        return Optional.empty();
      }
      Path file = newFile.get();
      if (Files.copy(content, file, StandardCopyOption.REPLACE_EXISTING) != entry.size()) {
        throw new IOException("the download of " + entry.key() + " broke off");
      }
      return Optional.of(file);
    } catch (IOException failure) {
      throw ObjectStore.failure(remote, 0, failure.toString(), failure);
    }
  }

  private ObjectStore store(Remote remote) {
    return stores.computeIfAbsent(remote.root(), unused -> ObjectStore.connect(remote, access));
  }

  @Override
  public void close() {
    for (ObjectStore store : stores.values()) {
      try (Scope ignored = ConnectorModule.around(store)) {
        store.close();
      }
    }
  }
}
