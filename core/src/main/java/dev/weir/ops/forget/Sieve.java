package dev.weir.ops.forget;

import dev.weir.base.LoadMarks;
import dev.weir.base.PiiKey;
import dev.weir.engine.Column;
import dev.weir.engine.LoadDialect;
import dev.weir.engine.SqlDialect;
import dev.weir.lake.LakeTable;
import dev.weir.lake.PiiTags;
import dev.weir.lake.Relations;
import dev.weir.load.privacy.IdentifierSql;
import dev.weir.load.settle.Quarantine;
import dev.weir.ops.forget.Roles.Role;
import dev.weir.write.ColumnNames;
import dev.weir.write.Keying;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the people in the rows of one version by what those rows themselves hold. */
final class Sieve {
  /** The column that is true for a row that goes. */
  static final String GONE = "__weir_gone";

  /** The column in which a quarantine has a whole row. */
  static final String RECORD = "_record";

  private final List<Column> columns;
  private final List<String> theirs = new ArrayList<>();
  private final List<String> changes = new ArrayList<>();
  private final Map<String, String> values = new LinkedHashMap<>();
  private final String gone;

  /** A list of texts in a quarantined row, one of which may be the value of a key of some type. */
  record Candidates(String texts, String type) {}

  Sieve(Version version, Job job) {
    this.columns = job.bench().columns(version.table());
    Roles roles = job.scope().of(version);
    PeopleSql people = job.peopleSql();
    SqlDialect dialect = job.bench().dialect();
    boolean isQuarantine = Recipes.isQuarantine(version.owner());
    if (isQuarantine) {
      candidates(version, job.inventory(), job.scope(), job.bench())
          .forEach(
              each ->
                  theirs.add(
                      new IdentifierSql(people.sql()).anyOf(each.texts(), each.type(), people)));
    }
    roles.that(columns, Role.KEY).forEach(key -> theirs.add(people.names(key)));
    roles
        .that(columns, Role.HASHED, Role.MIXED)
        .forEach(column -> theirs.add(people.betrays(column)));
    String isTheirs = any(theirs);
    this.gone = job.erasure().removesRows() || isQuarantine ? isTheirs : "false";
    for (Column column : columns) {
      String name = dialect.identifier(column.name());
      boolean isBlanked = roles.blanked().contains(column.name());
      List<String> cases = new ArrayList<>();
      if (roles.naming().get(column.name()) == Role.PICKED
          && (isBlanked || job.erasure().removesRows())) {
        cases.add(when(any(List.of(people.names(column), people.betrays(column))), "null"));
      }
      if (isBlanked) {
        cases.add(when(isTheirs + " and " + name + " is not null", "null"));
      }
      if (Roles.holdsText(column) && job.hidesValue() && !isFileName(column)) {
        boolean isSealed = isQuarantine && isEncrypted(version, column.name());
        String text = isSealed ? decrypted(name) : job.bench().text(column);

        cases.add(
            when(
                people.mentions(text),
                isSealed
                    ? PiiKey.ENCRYPT_FUNCTION + "(" + people.withoutMentions(text) + ")"
                    : dialect.edited(name, column.type(), people::withoutMentions)));
      }
      values.put(
          name,
          cases.isEmpty() ? name : "case %s else %s end".formatted(String.join(" ", cases), name));
    }
  }

  /**
   * A load finds the rows of a corrected file by its name. The verification reports such a name.
   */
  private static boolean isFileName(Column column) {
    return column.name().equals(LoadMarks.SOURCE_FILE);
  }

  private String when(String condition, String value) {
    changes.add(condition);
    return "when " + condition + " then " + value;
  }

  /** A condition for the rows that go or change. It is never null. */
  String touches() {
    return any(Stream.concat(Stream.of(gone), changes.stream()).toList());
  }

  /** A condition for the rows that go. It is never null. */
  String gone() {
    return gone;
  }

  /** The select list that gives a row that stays, in the table's columns. */
  String values() {
    return values.entrySet().stream()
        .map(value -> value.getValue() + " as " + value.getKey())
        .collect(Collectors.joining(", "));
  }

  /** Where the rows of a quarantine have the keys of the table that it is beside. */
  static List<Candidates> candidates(
      Version version, Inventory inventory, Scope scope, Bench bench) {
    StoredTable table = version.owner();
    Relations world = version.last().world();
    Optional<LakeTable> principal = world.findTable(Recipes.principal(table));
    Set<String> keys = scope.keysOf(table);
    List<Column> slots = new ArrayList<>();
    principal.ifPresent(
        found -> {
          List<String> derived =
              Keying.of(world, found.name()).map(Keying::derived).orElse(List.of());
          slots.addAll(bench.columns(found));
          slots.removeIf(
              column ->
                  LoadMarks.COLUMNS.contains(column.name()) || derived.contains(column.name()));
          scope
              .of(inventory.versionOf(found))
              .that(slots, Role.KEY)
              .forEach(key -> keys.add(key.name()));
        });
    boolean isParsed = version.table().schema().findField(Quarantine.PARSED) != null;
    String record = isEncrypted(version, RECORD) ? decrypted(RECORD) : RECORD;
    String parsed = isEncrypted(version, RECORD) ? decrypted(Quarantine.PARSED) : Quarantine.PARSED;
    LoadDialect sql = bench.session().loadDialect();
    IdentifierSql forms = new IdentifierSql(sql);
    List<Candidates> all = new ArrayList<>();
    for (String key : keys) {
      Column column = ColumnNames.findColumn(key, slots).orElse(null);
      if (column == null && principal.isEmpty()) {
        String fields = forms.candidates(record, key, OptionalInt.empty());
        all.addAll(List.of(new Candidates(fields, "VARCHAR"), new Candidates(fields, "BIGINT")));
      } else if (column != null && isParsed) {
        int slot = slots.indexOf(column);
        String value = sql.member(parsed, "$.values[" + slot + "]");
        String texts =
            "case when %s is null then %s else %s end"
                .formatted(
                    value,
                    forms.candidates(record, key, OptionalInt.of(slot)),
                    sql.common().list(List.of(value)));
        all.add(new Candidates(texts, column.type()));
      } else if (column != null) {
        String value = sql.common().jsonMember(record, column.name());
        all.add(new Candidates(sql.common().list(List.of(value)), column.type()));
      }
    }
    return all;
  }

  private static boolean isEncrypted(Version version, String column) {
    return List.of(RECORD, Quarantine.PARSED).contains(column)
        && Stream.concat(
                Stream.of(version.last().table()),
                version.last().world().findTable(Recipes.principal(version.owner())).stream())
            .anyMatch(table -> PiiTags.keyFingerprint(table).isPresent());
  }

  private static String decrypted(String column) {
    return PiiKey.DECRYPT_FUNCTION + "(" + column + ")";
  }

  private static String any(List<String> conditions) {
    List<String> possible = conditions.stream().filter(each -> !each.equals("false")).toList();
    return possible.isEmpty() ? "false" : "coalesce(" + String.join(" or ", possible) + ", false)";
  }
}
