package dev.weir.load.source;

import dev.weir.engine.Session;
import dev.weir.project.loads.LoadDefinition;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What a load gives its feed to work with. */
public interface FeedContext {
  LoadDefinition load();

  Access access();

  /** The session that runs a batch's queries. A feed may keep temporary tables in it. */
  Session session();

  /** A new empty file, which is deleted once the batch that is being read has been taken. */
  Path newFile();

  /**
   * As {@link #newFile}, for a reader that works ahead: these files last until the following batch
   * has been taken. Any thread may make them.
   */
  Supplier<Path> filesAhead();

  /** The type of a column of the load's table, if it has one of that name. */
  Optional<String> storedType(String column);

  /** The position that was published last, if there is one. */
  Optional<String> storedPosition();

  /**
   * Where the batches ended that someone has approved or rejected. A feed that cuts a run into
   * several batches must reach such a batch by the same cuts as before.
   */
  List<String> decidedPositions();

  /**
   * For what is too large for a position: the name, for SQL, of a table that is published with the
   * rows. It exists once a batch of an earlier run had an {@link Effect.Remember}.
   */
  Optional<String> memory();
}
