package dev.weir.load.read;

import dev.weir.base.Cancellation;
import dev.weir.base.Location;
import dev.weir.load.files.BadFileException;
import dev.weir.load.files.Content;
import dev.weir.load.records.JsonCensus;
import dev.weir.load.records.JsonObject;
import dev.weir.load.rows.DeliveredNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the keys of a JSON file and what their values are, in Java, for a task on a cluster. */
final class JsonSurvey {
  private final Map<String, Seen> keys = new LinkedHashMap<>();
  private final Map<String, String> folded = new HashMap<>();
  private long records;
  private long rows;

  /** One key so far. */
  private static final class Seen {
    private final String name;
    private long kinds;
    private long rows;

    Seen(String name) {
      this.name = name;
    }
  }

  static Outline of(Content content, List<String> path) {
    JsonSurvey survey = new JsonSurvey();
    new JsonRecords(content, path, (text, line) -> survey.add(text, content), new Cancellation())
        .split();
    if (survey.records == 0 && JsonFiles.isBlank(content)) {
      return new Outline.Empty(content.digest());
    }
    if (survey.records > 0 && survey.keys.isEmpty()) {
      throw JsonFiles.withoutKeys(content);
    }
    List<Outline.Key> keys = new ArrayList<>();
    for (Seen key : survey.keys.values()) {
      long absent = key.rows < survey.rows ? JsonCensus.ABSENT : 0;
      keys.add(new Outline.Key(key.name, new JsonCensus(key.kinds | absent)));
    }
    return new Outline.Keyed(content.digest(), keys);
  }

  /** Why a record is no row, or null. */
  @Nullable String reason(JsonObject record) {
    Set<String> names = new HashSet<>();
    return record.members().stream().allMatch(member -> names.add(fold(member.key())))
        ? record.reason()
        : "it has a key twice";
  }

  /** As {@link DeliveredNames#fold}, which is too slow to do for each value. */
  String fold(String key) {
    return folded.computeIfAbsent(key, DeliveredNames::fold);
  }

  private void add(String text, Content content) {
    JsonObject record = JsonObject.parse(text, JsonRecords.JSON);
    boolean isRow = reason(record) == null;
    records++;
    rows += isRow ? 1 : 0;
    for (JsonObject.Member member : record.members()) {
      Seen key = keys.computeIfAbsent(fold(member.key()), any -> new Seen(member.key()));
      if (isRow) {
        key.kinds |= member.kind();
        key.rows++;
      }
    }
    if (folded.size() > JsonCensus.MOST_KEYS) {
      throw new BadFileException(JsonCensus.tooManyKeys().at(Location.of(content.file().name())));
    }
  }
}
