package dev.weir.lake;

import dev.weir.base.RelationName;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;

/**
 * A run's changes on top of one version of the lake. Threads may work on different relations at
 * once, and may read any relation at any time.
 */
public final class Stage implements StagedWork {
  /** The version that the changes stand on. */
  public LakeVersion base() { throw new UnsupportedOperationException(); }

  /**
   * Begins to create a table, or to rebuild one with no rows, or to put one in a view's place. A
   * rebuilt table keeps its identity, history and provenance, and the field ids of columns whose
   * name is the same and whose type is compatible.
   *
   * @param schema its field ids need only be distinct; write files by {@link TableEdit#schema}
   * @param spec a partition spec built on that schema
   */
  public TableEdit replace(RelationName name, Schema schema, PartitionSpec spec) { throw new UnsupportedOperationException(); }

  /** Begins to change a table that exists. */
  public TableEdit edit(RelationName name) { throw new UnsupportedOperationException(); }

  /** Creates or redefines a view, or puts one in a table's place. The same again is no change. */
  public LakeView defineView(RelationName name, String sql, Schema columns, Map<String, String> properties) { throw new UnsupportedOperationException(); }

  /** Sets the provenance of a relation that exists. Other changes leave it as it is. */
  public void setProvenance(RelationName name, Provenance provenance) { throw new UnsupportedOperationException(); }

  /** Drops a relation if it exists. Its files stay, for earlier lake commits. */
  public void drop(RelationName name) { throw new UnsupportedOperationException(); }

  /** Gives a relation a name that is free. Publish both names together. */
  public void rename(RelationName from, RelationName to) { throw new UnsupportedOperationException(); }

  /** Remembers the present state of some relations. */
  public Mark mark(Collection<RelationName> names) { throw new UnsupportedOperationException(); }

  /** Undoes what was staged for the marked relations since the mark. */
  public void rollback(Mark mark) { throw new UnsupportedOperationException(); }

  /**
   * Takes over another stage's change to one relation, with its provenance.
   *
   * @return false if there is no such change, or the relation has moved since it was staged, or
   *     this stage has changed it
   */
  public boolean adopt(StagedWork work, RelationName name) { throw new UnsupportedOperationException(); }

  /** Keeps the work durably under the run's id, for {@link Lake#staged} and for adoption. */
  public void save() { throw new UnsupportedOperationException(); }

  /**
   * Deletes the files that this stage wrote and that were not published, saved or adopted. Call it
   * last, however the run ended.
   */
  public void discard() { throw new UnsupportedOperationException(); }

  @Override public String runId() { throw new UnsupportedOperationException(); }
  @Override public SortedSet<RelationName> changed() { throw new UnsupportedOperationException(); }
  @Override public SortedSet<RelationName> names() { throw new UnsupportedOperationException(); }
  @Override public Optional<Relation> find(RelationName name) { throw new UnsupportedOperationException(); }

  /** The state of some relations at one moment. */
  public static final class Mark {}
}
