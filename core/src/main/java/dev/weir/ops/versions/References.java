package dev.weir.ops.versions;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.lake.Lake;
import dev.weir.lake.LakeSettings;
import dev.weir.lake.LakeVersion;
import dev.weir.lake.Tags;
import dev.weir.lake.audit.AuditEntry;
import dev.weir.lake.refs.Branch;
import dev.weir.lake.refs.Commit;
import dev.weir.lake.refs.Line;
import dev.weir.lake.refs.Names;
import dev.weir.lake.refs.Refs;
import dev.weir.lake.refs.Standpoint;
import dev.weir.lake.refs.Tag;
import dev.weir.run.Workspace;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lists, makes and drops tags and branches, and lists the audit log. */
public final class References {
  private References() {}

  /**
   * A tag, for people.
   *
   * @param branch null if that of its state has been dropped
   * @param run the last that changed the lake up to its state, if that is still known
   * @param time when the lake came to that state
   */
  public record TagEntry(
      String name,
      @Nullable String branch,
      @Nullable String run,
      Instant time,
      String createdBy,
      Instant createdAt) {}

  /** A tag that was set or dropped, and the tables on which other engines see that. */
  public record TagChange(TagEntry tag, List<String> tables) {}

  /** A branch, with the relations that it has changed since it was made or last merged. */
  public record BranchEntry(
      String name, List<String> changed, String createdBy, Instant createdAt) {}

  public static List<TagEntry> tags(Workspace workspace) {
    try (Lake lake = Lake.openForReading(main(workspace))) {
      return lake.refs().tags().stream().map(tag -> describe(tag, lake.refs())).toList();
    }
  }

  /** Tags the state that the workspace stands on. */
  public static TagChange tag(Workspace workspace, String name) {
    Names.requireValid(name);
    try (Lake reader = Lake.openForReading(workspace.settings().lake())) {
      LakeVersion state = reader.current();
      if (state.commit().isEmpty() && state.names().isEmpty()) {
        throw Problem.of(
                ErrorCode.STATE_NOT_FOUND,
                "Nothing had been published, so there is nothing to tag.")
            .withHint("`weir build` publishes the project's tables.")
            .toException();
      }
      try (Lake lake = Lake.openForWriting(main(workspace))) {
        return describe(lake.tags().create(name, state, workspace.user()), lake.refs());
      }
    }
  }

  public static TagChange dropTag(Workspace workspace, String name) {
    try (Lake lake = openWith(workspace, refs -> refs.tag(name))) {
      return describe(lake.tags().drop(name, workspace.user()), lake.refs());
    }
  }

  public static List<BranchEntry> branches(Workspace workspace) {
    try (Lake lake = Lake.openForReading(main(workspace))) {
      return lake.refs().branches().stream().map(branch -> describe(branch, lake)).toList();
    }
  }

  /** Begins a branch at main's present state, or at the past one that the workspace stands on. */
  public static BranchEntry branch(Workspace workspace, String name) {
    Names.requireValid(name);
    Standpoint start =
        new Standpoint(Line.MAIN.name(), workspace.settings().lake().standpoint().at());
    try (Lake reader = Lake.openForReading(workspace.settings().lake().from(start));
        Lake lake = Lake.openForWriting(main(workspace))) {
      return describe(lake.branches().create(name, reader.current(), workspace.user()), lake);
    }
  }

  public static BranchEntry dropBranch(Workspace workspace, String name) {
    try (Lake lake = openWith(workspace, refs -> refs.branch(name))) {
      return describe(lake.branches().drop(name, workspace.user()), lake);
    }
  }

  /** The entries of every branch, newest first. */
  public static List<AuditEntry> audit(Workspace workspace) {
    try (Lake lake = Lake.openForReading(main(workspace))) {
      return lake.audit().list();
    }
  }

  /**
   * Opens main for writing after a look-up has passed, so that a mistaken command makes no lake.
   */
  static Lake openWith(Workspace workspace, Consumer<Refs> lookUp) {
    try (Lake lake = Lake.openForReading(main(workspace))) {
      lookUp.accept(lake.refs());
    }
    return Lake.openForWriting(main(workspace));
  }

  private static LakeSettings main(Workspace workspace) {
    return workspace.settings().lake().from(Standpoint.MAIN);
  }

  private static BranchEntry describe(Branch branch, Lake lake) {
    List<String> changed =
        lake.at(branch.head()).differences(lake.at(branch.base())).stream()
            .map(RelationName::toString)
            .toList();
    return new BranchEntry(branch.name(), changed, branch.createdBy(), branch.createdAt());
  }

  private static TagChange describe(Tags.Outcome outcome, Refs refs) {
    return new TagChange(
        describe(outcome.tag(), refs),
        outcome.tables().stream().map(RelationName::toString).toList());
  }

  private static TagEntry describe(Tag tag, Refs refs) {
    Commit tagged = refs.findCommit(tag.commit()).orElseThrow();
    Optional<Commit> made = Optional.of(tagged);
    while (made.isPresent() && made.get().run().isEmpty()) {
      made = refs.findCommit(made.get().parent());
    }
    return new TagEntry(
        tag.name(),
        refs.findLine(tagged.line()).map(Line::name).orElse(null),
        made.map(Commit::run).orElse(null),
        made.orElse(tagged).time(),
        tag.createdBy(),
        tag.createdAt());
  }
}
