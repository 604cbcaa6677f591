package dev.weir.load.rows;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.loads.Setting;
import java.text.Normalizer;
import java.util.Collection;
import java.util.Locale;

/** Columns match by name, whatever their case or the spaces around them. */
public final class DeliveredNames {
  private DeliveredNames() {}

  /** The name that a column is stored under. */
  public static String tidy(String written) {
    return Normalizer.normalize(written.replace('\u00a0', ' ').strip(), Normalizer.Form.NFC);
  }

  /** A text that is equal for all the spellings of one name. */
  public static String fold(String written) {
    return tidy(written).toLowerCase(Locale.ROOT);
  }

  /** Whether a name could be taken for one of the working columns that a load puts beside it. */
  public static boolean isReserved(String written) {
    return fold(written).startsWith("__weir");
  }

  /** The problem that a setting names a column that the data does not have. */
  public static Problem unknown(String name, Setting setting, Collection<String> columns) {
    return Problem.of(ErrorCode.INVALID_CONFIG, "The data has no column '%s'.", name)
        .at(setting.location())
        .withHint("Its columns are: " + String.join(", ", columns) + ".")
        .suggesting(name, columns);
  }
}
