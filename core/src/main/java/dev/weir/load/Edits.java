package dev.weir.load;

import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.lake.Relations;
import dev.weir.load.rows.DeliveredNames;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.LoadDefinition.Mode;
import dev.weir.project.loads.Setting;
import dev.weir.write.KeyChange;
import dev.weir.write.Keying;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the edits to a load's settings since its last run mean for the rows that it has stored. */
public final class Edits {
  private static final String WHERE = "where";
  private static final String PARTITION_BY = "partition_by";
  private static final String RELOAD = "`weir load --reload`";

  private Edits() {}

  /**
   * The texts of the settings whose change concerns the stored rows. One that is unset is empty.
   */
  static Map<String, String> settings(LoadDefinition load) {
    Map<String, String> texts = new LinkedHashMap<>();
    texts.put("mode", load.mode().name().toLowerCase(Locale.ROOT));
    texts.put("key", text(load.key().stream()));
    texts.put("order_by", text(Stream.ofNullable(load.upsert().orderBy())));
    texts.put("scd", String.valueOf(load.upsert().scd().number()));
    texts.put("track", text(load.upsert().track().stream()));
    texts.put(WHERE, text(Stream.ofNullable(load.where())));
    texts.put(PARTITION_BY, text(load.partitionBy().stream()));
    return texts;
  }

  /** A run's remarks on the edits that apply to new rows only. */
  static List<String> leftAsTheyAre(LoadDefinition load, Map<String, String> before) {
    return load.mode() == Mode.REPLACE
        ? List.of()
        : changed(load, before).stream()
            .filter(key -> key.equals(WHERE) || key.equals(PARTITION_BY))
            .map(key -> "The edited '" + key + "' applies to new rows only.")
            .toList();
  }

  /** A line for each edit, and then for each effect. It changes nothing. */
  public static List<String> forecast(
      LoadDefinition load, RelationName table, Relations lake, Session session) {
    ColumnMemory memory = LoadState.columnsOf(lake, table);
    Map<String, String> before = memory.settings();
    List<String> changed = changed(load, before);
    List<String> lines = new ArrayList<>();
    if (changed.isEmpty()) {
      return lines;
    }
    changed.forEach(
        key ->
            lines.add(
                "%s: %s -> %s"
                    .formatted(key, shown(before.get(key)), shown(settings(load).get(key)))));
    KeyChange change = new KeyChange(session, lake, table, keying(load, memory));
    Optional<String> obstacle = change.obstacle();
    if (obstacle.isPresent()) {
      lines.add(obstacle.get() + " The load will fail, unless " + RELOAD + " starts it over.");
    } else if (load.mode() == Mode.REPLACE) {
      lines.add("The source is read again, and takes the place of all stored rows.");
    } else {
      change.effect().ifPresent(lines::add);
      if (changed.contains(WHERE)) {
        lines.add(filterEffect(load.where(), table, session));
      }
      if (changed.contains(PARTITION_BY)) {
        lines.add("The stored rows stay in their files, and new rows are partitioned the new way.");
      }
    }
    return lines;
  }

  private static String filterEffect(@Nullable Setting where, RelationName table, Session session) {
    String unmet = "";
    if (where != null) {
      try {
        unmet =
            ", of which %d do not meet it"
                .formatted(
                    session.number(
                        "select count(*) from %s where %s is not true"
                            .formatted(table.sql(), Sql.enclosed(where.text()))));
      } catch (SqlException madeForRawText) {
        unmet = ", whether or not they meet it";
      }
    }
    return "'where' applies to later deliveries. The stored rows stay%s. Rows that were left out do not come. %s applies it to all."
        .formatted(unmet, RELOAD);
  }

  private static @Nullable Keying keying(LoadDefinition load, ColumnMemory memory) {
    if (load.mode() != Mode.UPSERT) {
      return null;
    }
    Function<Setting, String> name =
        setting ->
            memory.formerNames().getOrDefault(DeliveredNames.fold(setting.name()), setting.name());
    return new Keying(
        load.key().stream().map(name).toList(),
        Optional.ofNullable(load.upsert().orderBy()).map(name).orElse(null),
        load.upsert().scd(),
        load.upsert().track().stream().map(name).toList());
  }

  private static List<String> changed(LoadDefinition load, Map<String, String> before) {
    return settings(load).entrySet().stream()
        .filter(now -> !now.getValue().equals(before.getOrDefault(now.getKey(), now.getValue())))
        .map(Map.Entry::getKey)
        .toList();
  }

  private static String text(Stream<Setting> settings) {
    return settings.map(setting -> setting.text().strip()).collect(Collectors.joining(", "));
  }

  private static String shown(@Nullable String text) {
    return text == null || text.isEmpty() ? "none" : text;
  }
}
