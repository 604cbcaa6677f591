package dev.weir.load.files;

import dev.weir.base.ConnectorModule;
import dev.weir.base.ConnectorModule.Scope;
import dev.weir.load.source.Access;
import dev.weir.project.loads.Remote;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** One version of an object in a store. A download that breaks off is begun again. */
record RemoteObject(Remote remote, ObjectStore store, ObjectStore.Entry entry, Access access)
    implements Place {
  SourceFile file() {
    long modified = ChronoUnit.NANOS.between(Instant.EPOCH, entry.modified());
    return new SourceFile(
        this,
        remote.root() + "/" + entry.key(),
        new SourceFile.Stamp(entry.size(), modified, entry.version()));
  }

  @Override
  public <T> T read(SourceFile file, Reading<T> reading) throws IOException {
    T result;
    try (Scope ignored = ConnectorModule.around(store)) {
      result = access.retrying(() -> download(file, reading));
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    }
    file.requireUntouched();
    return result;
  }

  private <T> T download(SourceFile file, Reading<T> reading) {
    try (InputStream body = new Body(store.open(entry).orElseThrow(file::changed))) {
      return reading.apply(body);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public boolean holds(SourceFile file) {
    try (Scope ignored = ConnectorModule.around(store)) {
      return access.retrying(() -> store.has(entry));
    }
  }

  /** Keeps a fault of the network from being taken for a short or damaged file. */
  private final class Body extends FilterInputStream {
    private long count;

    Body(InputStream content) {
      super(content);
    }

    @Override
    public int read() {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] buffer, int offset, int wanted) {
      try {
        int given = in.read(buffer, offset, wanted);
        count += Math.max(given, 0);
        if (given < 0 && count != entry.size()) {
          throw new EOFException(count + " of " + entry.size() + " bytes came");
        }
        return given;
      } catch (IOException | RuntimeException failure) {
        String cause = "the download of " + entry.key() + " broke off (" + failure + ")";
        throw ObjectStore.failure(remote, 0, cause, failure);
      }
    }

    /** The JDK's gzip reader looks for a further member only while bytes are said to be ready. */
    @Override
    public int available() {
      return count < entry.size() ? 1 : 0;
    }
  }
}
