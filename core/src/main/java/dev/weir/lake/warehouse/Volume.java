package dev.weir.lake.warehouse;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/**
 * A disk or an object store. Thread-safe. If it cannot be reached, every method fails: none takes
 * that for an absent file.
 */
public interface Volume {
  /** The spelling under which a listing gives a location, by whatever links it is named. */
  String real(String location);

  InputFile input(String location);

  /** A new file, in a folder that need not exist. It is durable only after {@link #sync}. */
  OutputFile output(String location);

  boolean exists(String file);

  boolean hasFolder(String folder);

  /** Everything below a folder, which may be absent. No link is followed or given. */
  List<StoredFile> list(String folder);

  /** The folders directly in a folder. */
  List<String> folders(String folder);

  /** An existing directory in which an engine can write the files that are meant for a folder. */
  Path directoryFor(String folder);

  /**
   * Moves finished files to their locations, each whole or not at all, in place of what is there.
   * They are durable only after {@link #sync}.
   */
  void place(Map<Path, String> files);

  /** Returns once the files, and the entries of the folders, are durable. */
  void sync(Collection<String> locations);

  /** Deletes files, which may be absent. */
  void delete(Collection<String> files);

  /** Deletes a folder, unless anything is left in it. */
  void deleteIfEmpty(String folder);

  /** Deletes files, and folders with all in them, as far as it can. It never fails. */
  void discard(Collection<String> files, Collection<String> folders);
}
