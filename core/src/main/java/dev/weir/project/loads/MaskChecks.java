package dev.weir.project.loads;

import dev.weir.base.ErrorCode;
import dev.weir.base.Mask;
import dev.weir.base.Problem;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Refuses the settings of a load that would go wrong on a masked column's stored values. */
final class MaskChecks {
  private MaskChecks() {}

  static void check(LoadDefinition load) {
    for (Pii.Entry entry : load.pii().masked()) {
      if (entry.mask() != Mask.TOKENIZE) {
        entry.refuseIn(load.key(), "different keys would become the same", "Tokenize it.");
      }
      entry.refuseIn(
          Stream.concat(
                  Stream.ofNullable(load.upsert().orderBy()), Stream.ofNullable(load.eventTime()))
              .toList(),
          "masked values have no order",
          "Name another column.");
      Setting deletion = load.deletedWhen();
      if (deletion != null && entry.isNamedIn(deletion)) {
        throw entry.clash(deletion, "it is asked of the stored values", "Name another column.");
      }
      for (Setting type : load.columns()) {
        if (type.key().equalsIgnoreCase(entry.tag().column())
            && !List.of("varchar", "text", "string")
                .contains(type.text().toLowerCase(Locale.ROOT))) {
          throw Problem.of(
                  ErrorCode.INVALID_CONFIG,
                  "The column '%s' is masked, so it is text and cannot be %s.",
                  type.key(),
                  type.text())
              .at(type.location())
              .withHint("Take it out of 'columns'.")
              .toException();
        }
      }
    }
  }
}
