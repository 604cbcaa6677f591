package dev.weir.load.read;

import dev.weir.load.files.BadFileException;
import dev.weir.load.files.Content;
import dev.weir.load.files.Scratch;
import dev.weir.load.files.SourceFile;
import dev.weir.load.files.Workers;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Reads a load's files into its raw table. It is the one part of a load that each engine has. */
public interface DeliveryReader {
  /** Cuts some files into the runs that go through all the steps below together. */
  List<List<SourceFile>> batches(List<SourceFile> files);

  /** Digests each file, and makes it ready to be parsed. */
  Map<SourceFile, Workers.Result<Content>> unpack(List<SourceFile> files, Scratch scratch);

  /** Says which files' headers will be asked for next, so that they can be fetched together. */
  void expect(List<Content> contents, Scratch scratch);

  /** A file's header, unless the file is empty. Throws {@link BadFileException}. */
  Optional<Header> header(Content content, Scratch scratch);

  /**
   * Adds the files' rows to the raw table.
   *
   * @param faults told of each file that cannot be read; none of its rows is added
   */
  void read(List<FilePart> parts, Scratch scratch, BiConsumer<FilePart, BadFileException> faults);

  /**
   * Sees that the rows of some deliveries have their lines and records.
   *
   * @return whether the raw table has changed
   */
  boolean number(Collection<Integer> deliveries, Path scratchDirectory);

  /** What has been found out about the deliveries so far. */
  Readings readings();
}
