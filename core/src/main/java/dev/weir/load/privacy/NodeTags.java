package dev.weir.load.privacy;

import dev.weir.base.Mask;
import dev.weir.base.PiiTag;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import dev.weir.load.Loader;
import dev.weir.load.rows.DeliveredNames;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.Pii;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.Snapshot;
import dev.weir.project.manifest.Source;
import dev.weir.write.StoredMasks;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** What a node's {@code pii} means for its table. */
public record NodeTags(RelationNode node) {
  /** Whether the node makes tokens, or is a load that may have to encrypt a record. */
  public boolean needKey() {
    return node.pii().masked().stream()
        .anyMatch(entry -> entry.mask() == Mask.TOKENIZE || keepsRows());
  }

  /** Whether a run may leave stored rows in the table, or in its earlier versions of keys. */
  public boolean keepsRows() {
    return node instanceof Model model
        ? model.incremental().isPresent() || model.dimension().isPresent()
        : node instanceof Source || node instanceof Snapshot;
  }

  public boolean replacesRows() {
    return node instanceof Source source
        && source.load().filter(load -> load.mode() == LoadDefinition.Mode.REPLACE).isPresent();
  }

  /** Stored versions cannot be computed again, so a full refresh leaves them. */
  public static boolean obeysFullRefresh(RelationNode node) {
    return node instanceof Model model && model.dimension().isEmpty();
  }

  /** The end of a sentence. */
  public String wayToStartOver() {
    if (node instanceof Source) {
      return "start over with `weir load --reload`.";
    }
    return obeysFullRefresh(node) ? "rebuild it with --full-refresh." : "give it another name.";
  }

  /** The tags, under the names that the load's columns have after their renames. */
  public List<PiiTag> wanted(Relations lake) {
    UnaryOperator<String> presentName = presentNames(lake);
    return node.pii().tags().stream()
        .map(tag -> tag.withColumn(presentName.apply(tag.column())))
        .toList();
  }

  private UnaryOperator<String> presentNames(Relations lake) {
    return node.pii().entries().isEmpty()
        ? UnaryOperator.identity()
        : Loader.presentNames(node.relation(), lake);
  }

  /** The tags, spelt as a relation spells its columns. A column that it lacks is an error. */
  public List<PiiTag> checkedAgainst(Relation built, Relations lake) {
    List<PiiTag> tags = new ArrayList<>();
    UnaryOperator<String> presentName = presentNames(lake);
    for (Pii.Entry entry : node.pii().entries()) {
      List<String> names = built.schema().columns().stream().map(field -> field.name()).toList();
      String name = presentName.apply(entry.tag().column());
      tags.add(
          entry
              .tag()
              .withColumn(
                  names.stream()
                      .filter(
                          column -> DeliveredNames.fold(column).equals(DeliveredNames.fold(name)))
                      .findFirst()
                      .orElseThrow(
                          () ->
                              DeliveredNames.unknown(name, entry.column(), names).toException())));
    }
    return tags;
  }

  /** A line for each thing that an edit of the masks will do to the stored rows. */
  public List<String> forecast(Relations lake) {
    List<String> lines = new ArrayList<>();
    if (keepsRows()) {
      StoredMasks masks = StoredMasks.compare(lake, node.relation(), wanted(lake));
      masks.effect().ifPresent(effect -> lines.add("pii: " + effect));
      masks
          .obstacle()
          .filter(any -> !replacesRows())
          .ifPresent(
              obstacle ->
                  lines.add(
                      "pii: " + obstacle + " The run will fail, unless you " + wayToStartOver()));
    }
    return lines;
  }
}
