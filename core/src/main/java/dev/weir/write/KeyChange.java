package dev.weir.write;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.lake.Relations;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What another keying means for the rows of a table that exists. No change loses a row or a
 * version: one that would is refused.
 *
 * @param wanted null for a table that is not to be kept by key
 */
public record KeyChange(
    Session session, Relations lake, RelationName table, @Nullable Keying wanted) {

  /** Why the stored rows cannot be kept, if they cannot. */
  public Optional<String> obstacle() {
    Keying before = Keying.of(lake, table).orElse(null);
    if (before != null && before.scd().keepsVersions()) {
      if (wanted == null || !wanted.scd().keepsVersions()) {
        return Optional.of(
            "Leaving scd: %d would lose the stored versions.".formatted(before.scd().number()));
      }
      return before.identifiesAs(wanted)
          ? Optional.empty()
          : Optional.of("The stored versions were placed by another key or order_by.");
    }
    if (wanted == null || (before != null && before.identifiesAs(wanted))) {
      return Optional.empty();
    }
    String rows = session.dialect().relation(table);
    List<Column> columns = session.describe("select * from " + rows);
    List<String> identity =
        (wanted.scd().keepsVersions() ? wanted.columns() : wanted.key())
            .stream().filter(name -> ColumnNames.findColumn(name, columns).isPresent()).toList();
    long repeated =
        session.number(
            "select count(*) from (select count(*) from %s %s having count(*) > 1)"
                .formatted(
                    rows,
                    identity.isEmpty()
                        ? ""
                        : "group by " + session.dialect().identifiers(identity)));
    return repeated == 0
        ? Optional.empty()
        : Optional.of(
            "The key (%s) does not identify the rows already loaded: %d of its values repeat."
                .formatted(String.join(", ", wanted.key()), repeated));
  }

  /** What becomes of the stored rows when nothing stands in the way. Empty if nothing changes. */
  public Optional<String> effect() {
    Keying before = Keying.of(lake, table).orElse(null);
    if (wanted == null) {
      return Optional.ofNullable(before).map(any -> "The stored rows stay, and have no key.");
    }
    if (before != null && before.identifiesAs(wanted) && before.showsAs(wanted)) {
      return Optional.empty();
    }
    if (before != null && before.scd().keepsVersions()) {
      return Optional.of("The table is made anew from the stored versions, which all stay.");
    }
    return Optional.of(
        (wanted.scd().keepsVersions()
                ? "The stored rows become the first versions of their keys."
                : "The stored rows stay, and are distinct under the key.")
            + (before == null || before.identifiesAs(wanted)
                ? ""
                : " Deleted keys are forgotten."));
  }

  /** Throws the obstacle, if there is one, with a way to start over. */
  public void require(String wayOn) {
    Optional<String> obstacle = obstacle();
    if (obstacle.isPresent()) {
      throw Problem.of(ErrorCode.INVALID_CONFIG, "%s", obstacle.get())
          .withHint("Go back to the earlier settings, or " + wayOn)
          .toException();
    }
  }
}
