package dev.weir.check;

import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.RowChanges;
import dev.weir.engine.RowChanges.Extent;
import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.lake.LakeTable;
import dev.weir.write.DistinctKeys;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.types.Types.NestedField;

/**
 * Cheap ways to show that a test has no failing row. None of them shows that it has one: whatever
 * is not proved, for any reason, is left to the test's own SQL.
 */
public record Proofs(Session session) {
  /** Whether every file counts no null in the column. Deleting rows cannot add one. */
  public static boolean byStatistics(Assertion assertion, LakeTable table) {
    return assertion.claim() instanceof Assertion.Never never
        && assertion.soleColumn().isPresent()
        && column(table, never.nullColumn().orElseThrow())
            .filter(field -> field.type().isPrimitiveType())
            .filter(
                field ->
                    table.filesToRead().stream()
                        .map(task -> task.file().nullValueCounts())
                        .allMatch(
                            nulls -> nulls != null && nulls.getOrDefault(field.fieldId(), 1L) == 0))
            .isPresent();
  }

  /** The column of a table that a name stands for. The engine folds only ASCII letters. */
  public static Optional<NestedField> column(LakeTable table, String name) {
    boolean folds = name.chars().allMatch(letter -> letter < 128);
    return table.schema().columns().stream()
        .filter(field -> folds ? field.name().equalsIgnoreCase(name) : field.name().equals(name))
        .findFirst();
  }

  /**
   * Those of some assertions that hold of some rows, found in one scan. Keys are compared by their
   * hashes, which are equal for equal values.
   *
   * @param assertions none that refers to another relation
   */
  public Set<Assertion> inOneScan(List<Assertion> assertions, String rows) {
    String doubts = assertions.stream().map(this::doubts).collect(Collectors.joining(", "));
    try {
      return session
          .list(
              "select " + doubts + " from " + Sql.enclosed(rows),
              row ->
                  IntStream.range(0, assertions.size())
                      .filter(index -> row.number(index) == 0)
                      .mapToObj(assertions::get)
                      .collect(Collectors.toSet()))
          .get(0);
    } catch (SqlException leftToEachTest) {
      return Set.of();
    }
  }

  /** Whether a {@link Assertion.Unique} holds of a large table. */
  public boolean bySorting(Assertion assertion) {
    String key = assertion.inScope(((Assertion.Unique) assertion.claim()).key());
    String keys =
        "from (select %s as value from %s) where value is not null"
            .formatted(key, assertion.relation());
    return unlessRefused(() -> DistinctKeys.byHashes(session, List.of("value"), keys));
  }

  /** Whether a {@link Assertion.Unique} holds among the rows that are new since some versions. */
  public boolean amongAddedRows(Assertion assertion, Map<RelationName, String> earlier) {
    String key = assertion.inScope(((Assertion.Unique) assertion.claim()).key());
    String repeated = "select %1$s from %2$s where %1$s is not null group by 1 having count(*) > 1";
    return unlessRefused(
        () ->
            addedRows(assertion, earlier)
                .filter(added -> isEmpty(repeated.formatted(key, Sql.enclosed(added))))
                .isPresent());
  }

  /** The rows of an assertion's relation that are new since some versions, unless all may be. */
  public Optional<String> addedRows(Assertion assertion, Map<RelationName, String> earlier) {
    return partial("select * from " + assertion.relation(), earlier).map(RowChanges::added);
  }

  /** Whether the changed rows show that a test, which passed on some versions, still does. */
  public boolean byChanges(String sql, Map<RelationName, String> earlier) {
    return unlessRefused(
        () -> {
          Assertion assertion = Assertion.of(sql).orElse(null);
          if (assertion != null && assertion.claim() instanceof Assertion.Unique unique) {
            return addedRows(assertion, earlier)
                .filter(added -> isEmpty(repeatedKeys(assertion, unique, added)))
                .isPresent();
          }
          if (assertion != null && assertion.claim() instanceof Assertion.Refers refers) {
            return stillRefers(assertion, refers, earlier);
          }
          return partial(sql, earlier).filter(failing -> isEmpty(failing.added())).isPresent();
        });
  }

  /** The old keys were distinct, so a key that repeats is one of an added row. */
  private static String repeatedKeys(Assertion assertion, Assertion.Unique unique, String added) {
    return """
        select value from (select %1$s as value from %2$s)
        semi join (select %1$s as new_value from %3$s) on value = new_value
        group by value having count(*) > 1"""
        .formatted(assertion.inScope(unique.key()), assertion.relation(), Sql.enclosed(added));
  }

  /** An orphan is an added row, or has a key that the parent has lost. */
  private boolean stillRefers(
      Assertion assertion, Assertion.Refers refers, Map<RelationName, String> earlier) {
    Optional<String> added = addedRows(assertion, earlier);
    Optional<RowChanges> parent =
        added.flatMap(any -> session.changes("select * from " + refers.parent(), earlier));
    if (parent.isEmpty()) {
      return false;
    }
    String keys = "(select %s as value from %s)";
    String key = assertion.inScope(refers.key());
    String present = keys.formatted(refers.column(), refers.parent());
    String absent =
        "select held.value from %s held anti join %s parent on held.value = parent.value where held.value is not null";
    if (!isEmpty(
        absent.formatted(keys.formatted(key, Sql.enclosed(added.orElseThrow())), present))) {
      return false;
    }
    String lost =
        absent.formatted(
            keys.formatted(refers.column(), Sql.enclosed(parent.get().removed())), present);
    return parent.get().extent() == Extent.NONE
        || isEmpty(lost)
        || isEmpty(
            "select 1 from %s held semi join (%s) lost on held.value = lost.value"
                .formatted(keys.formatted(key, assertion.relation()), lost));
  }

  private Optional<RowChanges> partial(String query, Map<RelationName, String> earlier) {
    return session.changes(query, earlier).filter(changes -> changes.extent() != Extent.WHOLE);
  }

  private boolean isEmpty(String query) {
    return session.count(query) == 0;
  }

  private String doubts(Assertion assertion) {
    if (assertion.claim() instanceof Assertion.Never never) {
      return "count(%s)"
          .formatted(
              assertion.inScope("case when " + Sql.enclosed(never.condition()) + " then 1 end"));
    }
    String key = assertion.inScope(((Assertion.Unique) assertion.claim()).key());
    return "count(%1$s) - count(distinct case when %1$s is not null then %2$s end)"
        .formatted(key, session.dialect().hash(List.of(key)));
  }

  private static boolean unlessRefused(BooleanSupplier proof) {
    try {
      return proof.getAsBoolean();
    } catch (SqlException leftToTheTest) {
      return false;
    }
  }
}
