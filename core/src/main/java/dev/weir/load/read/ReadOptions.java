package dev.weir.load.read;

import dev.weir.base.Cancellation;
import dev.weir.project.loads.TextOptions;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a load wants its files read.
 *
 * @param records the keys that lead to a JSON file's records
 * @param sheet the name of a workbook's sheet; null for the only one
 * @param types the type that a column has so far, if any
 */
public record ReadOptions(
    TextOptions text,
    List<String> records,
    @Nullable String sheet,
    Function<String, Optional<String>> types,
    Cancellation cancellation) {
  public static ReadOptions forText(TextOptions text, Cancellation cancellation) {
    return new ReadOptions(text, List.of(), null, column -> Optional.empty(), cancellation);
  }
}
