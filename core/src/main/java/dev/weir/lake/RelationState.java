package dev.weir.lake;

import dev.weir.base.RelationName;
import dev.weir.lake.iceberg.Metadata;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.iceberg.Schema;

/** What tables and views have in common. Its public methods are those of {@link Relation}. */
abstract sealed class RelationState permits LakeTable, LakeView {
  private final RelationName name;
  private final String token;
  private final Content content;
  private final Supplier<Provenance> provenance;

  RelationState(RelationName name, String token, Content content, Supplier<Provenance> provenance) {
    this.name = name;
    this.token = token;
    this.content = content;
    this.provenance = provenance;
  }

  static RelationState of(
      RelationName name, String token, Content content, Supplier<Provenance> provenance) {
    return switch (content.kind()) {
      case TABLE -> new LakeTable(name, token, content, provenance);
      case VIEW -> new LakeView(name, token, content, provenance);
    };
  }

  /** A state that no catalog holds, with a token of its own. */
  static RelationState staged(RelationName name, Content content, Provenance provenance) {
    return of(name, UUID.randomUUID().toString(), content, () -> provenance);
  }

  public RelationName name() {
    return name;
  }

  public String token() {
    return token;
  }

  public String dataVersion() {
    return content.dataVersion();
  }

  public String identity() {
    return content.summary().get().uuid();
  }

  public boolean isAlike(Relation other) {
    return name.sql().equals(other.name().sql())
        && (token.equals(other.token())
            || (dataVersion().equals(other.dataVersion())
                && provenance().equals(other.provenance())
                && schema().sameSchema(other.schema())
                && properties().equals(other.properties())
                && isLaidOutAs(other)));
  }

  private boolean isLaidOutAs(Relation other) {
    return !(this instanceof LakeTable mine && other instanceof LakeTable theirs)
        || (mine.table().spec().equals(theirs.table().spec())
            && mine.table().sortOrder().sameOrder(theirs.table().sortOrder()));
  }

  public Provenance provenance() {
    return provenance.get();
  }

  public Schema schema() {
    return metadata().schema();
  }

  public Map<String, String> properties() {
    return metadata().properties();
  }

  Content content() {
    return content;
  }

  Metadata metadata() {
    return content.metadata().get();
  }

  Relation asRelation() {
    return (Relation) this;
  }

  @Override
  public String toString() {
    return name.toString();
  }
}
