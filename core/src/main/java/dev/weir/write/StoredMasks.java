package dev.weir.write;

import dev.weir.base.Json;
import dev.weir.base.Mask;
import dev.weir.base.PiiKey;
import dev.weir.base.PiiTag;
import dev.weir.base.RelationName;
import dev.weir.engine.Session;
import dev.weir.engine.SqlDialect;
import dev.weir.lake.LakeTable;
import dev.weir.lake.PiiTags;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import dev.weir.lake.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How the masks that a table's rows were written under differ from those that it is to have.
 *
 * @param added what can be applied to the stored values: a first mask, or redaction
 * @param lasting the stored masks that are no longer wanted, and cannot be taken off
 */
public record StoredMasks(
    RelationName table, SortedMap<String, Mask> added, SortedMap<String, Mask> lasting) {

  public static StoredMasks compare(Relations lake, RelationName name, List<PiiTag> tags) {
    StoredMasks masks = new StoredMasks(name, new TreeMap<>(), new TreeMap<>());
    LakeTable table = lake.findTable(name).orElse(null);
    if (table == null) {
      return masks;
    }
    Map<String, Mask> stored = PiiTag.masks(PiiTags.of(table));
    Map<String, Mask> wanted = PiiTag.masks(tags);
    for (String column : table.schema().columns().stream().map(field -> field.name()).toList()) {
      Mask before = stored.get(column);
      Mask now = wanted.get(column);
      if (before != now && now != null && (before == null || now == Mask.REDACT)) {
        masks.added.put(column, now);
      } else if (before != now && before != null) {
        masks.lasting.put(column, before);
      }
    }
    return masks;
  }

  /** What a run will do about the new masks, if there are any. */
  public Optional<String> effect() {
    return added.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "The stored values of %s are masked. Earlier versions of the table keep them until they expire."
                .formatted(listed(added)));
  }

  /** Why new rows cannot join the stored ones, if they cannot. */
  public Optional<String> obstacle() {
    return lasting.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "The stored values of %s in %s are masked, and a mask cannot be taken off."
                .formatted(listed(lasting), table));
  }

  /**
   * Masks the stored values, and all that is kept of them beside the table.
   *
   * @param reason gives a quarantined row's reason without the values that it quotes
   */
  public void apply(Session session, Stage stage, UnaryOperator<String> reason) {
    if (added.isEmpty()) {
      return;
    }
    Relation before = stage.find(table).orElseThrow();
    boolean encrypted = !PiiTag.masks(PiiTags.of(before)).isEmpty();
    KeyedTable.alter(session, stage, table, List.of(masking(added, session.dialect())));
    // The guards remember common and extreme values.
    stage.setProvenance(table, before.provenance().withGuardHistory(null));
    RelationName quarantine = table.quarantine();
    if (!encrypted && stage.find(quarantine).isPresent()) {
      BinaryOperator<String> encrypt = (text, type) -> PiiKey.ENCRYPT_FUNCTION + "(" + text + ")";
      Map<String, BinaryOperator<String>> texts =
          Map.of(
              "_record",
              encrypt,
              "_parsed",
              encrypt,
              "_reason",
              (text, type) -> reason.apply(text));
      Writer.alter(session, stage, quarantine, List.of(new SchemaChange.Recompute(texts)));
    }
  }

  /** The change that puts some columns under masks. */
  public static SchemaChange masking(Map<String, Mask> masks, SqlDialect dialect) {
    Map<String, BinaryOperator<String>> values = new TreeMap<>();
    masks.forEach(
        (column, mask) -> values.put(column, (value, type) -> dialect.masked(mask, value, type)));
    return new SchemaChange.Recompute(values);
  }

  /** Notes the tags that a relation's rows are now under, and the key of its masks. */
  public static void record(
      Stage stage, RelationName name, List<PiiTag> tags, @Nullable String keyFingerprint) {
    Annotations.setProperty(stage, name, PiiTags.TAGS, tags.isEmpty() ? null : Json.write(tags));
    Annotations.setProperty(stage, name, PiiTags.KEY, keyFingerprint);
  }

  private static String listed(SortedMap<String, Mask> masks) {
    List<String> parts = new ArrayList<>();
    masks.forEach((column, mask) -> parts.add("'" + column + "' (" + mask.word() + ")"));
    return String.join(", ", parts);
  }
}
