package dev.weir.connectors.spark.function;

import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.spark.sql.api.java.UDF2;
import org.jspecify.annotations.Nullable;

/** The time that a text spells in the first of some formats to fit. */
public final class ParsedTimes implements UDF2<@Nullable String, String, @Nullable String> {
  /** Stands between the formats. */
  public static final String SEPARATOR = "\u0001";

  private static final long serialVersionUID = 1L;

  private final ConcurrentHashMap<String, List<TimeFormat>> compiled = new ConcurrentHashMap<>();

  @Override
  public @Nullable String call(@Nullable String text, String formats) {
    if (text != null) {
      for (TimeFormat format :
          compiled.computeIfAbsent(
              formats, all -> Stream.of(all.split(SEPARATOR, -1)).map(TimeFormat::new).toList())) {
        String time = format.parse(text);
        if (time != null) {
          return time;
        }
      }
    }
    return null;
  }
}
