package dev.weir.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Sql;
import dev.weir.engine.Workbench;
import dev.weir.write.ColumnKind.Comparison;
import dev.weir.write.ColumnKind.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.assertj.core.util.Streams;

/** Weir, Iceberg's own reader and a model in memory must see the same rows. */
class IcebergAgreementTest {
  private static final int NULL = -1;
  private static final int KEYS = 12;
  private static final String TABLE = "subject";

  private static Path directory;
  private static Workbench bench;

  private final Map<Integer, List<Integer>> model = new HashMap<>();
  private List<ColumnKind> kinds;
  private Random random;

  @BeforeContainer
  static void open() throws IOException {
    directory = Files.createTempDirectory("agreement");
    bench = new Workbench(directory, Workbench.DUCKDB);
  }

  @AfterContainer
  static void close() {
    bench.close();
    org.assertj.core.util.Files.delete(directory.toFile());
  }

  /** Rows are held as the index of each column's value. The key is one of them, and may be null. */
  @Property(seed = "2027", tries = 20, shrinking = ShrinkingMode.OFF)
  void randomTablesAgreeAfterEveryUpsert(@ForAll Random source) throws IOException {
    random = source;
    List<ColumnKind> shuffled = new ArrayList<>(ColumnKind.ALL);
    Collections.shuffle(shuffled, random);
    start(shuffled.subList(0, 4));
    Layout layout = randomLayout();
    for (int round = 0; round < 4; round++) {
      layout = random.nextInt(3) == 0 ? randomLayout() : layout;
      upsertRandomRows(layout);
      assertAgree("true", Expressions.alwaysTrue(), 0, value -> true);
      int column = random.nextInt(kinds.size());
      assertFiltersAgree(column, random.nextInt(kinds.get(column).values().size()));
    }
  }

  /** Chance would miss some pairs of a type and a transform. */
  @Property(seed = "2028", tries = 1)
  void everyTransformOfEveryTypeAgrees(@ForAll Random source) throws IOException {
    random = source;
    for (ColumnKind kind : ColumnKind.ALL) {
      List<String> transforms = kind.transforms();
      start(Collections.nCopies(transforms.size() + 1, kind));
      Map<Integer, List<Integer>> rows = new HashMap<>();
      for (int value = NULL; value < kind.values().size(); value++) {
        rows.put(value, Collections.nCopies(kinds.size(), value));
      }
      List<String> partitionBy =
          IntStream.range(0, transforms.size())
              .mapToObj(column -> transforms.get(column).formatted("column_" + column))
              .toList();
      upsert(rows, List.of(), Layout.partitionedBy(partitionBy));
      assertAgree("true", Expressions.alwaysTrue(), 0, value -> true);
      for (int value = 0;
          value < kind.values().size() && kind.comparison() != Comparison.NONE;
          value++) {
        // One wrong partition value or bound, in any column, hides the row from this filter.
        Expression filter = Expressions.alwaysTrue();
        for (int column = 0; column < kinds.size(); column++) {
          filter =
              Expressions.and(
                  filter, Expressions.equal("column_" + column, kind.values().get(value).stored()));
        }
        int wanted = value;
        assertAgree("column_0 = " + literal(kind, value), filter, 0, held -> held == wanted);
      }
    }
  }

  private void start(List<ColumnKind> columns) {
    kinds = columns;
    model.clear();
    bench.stage().drop(Workbench.name(TABLE));
  }

  private Layout randomLayout() {
    List<String> entries = new ArrayList<>();
    for (int column = 0; column < kinds.size(); column++) {
      List<String> transforms = kinds.get(column).transforms();
      if (!transforms.isEmpty() && random.nextInt(4) == 0) {
        entries.add(
            transforms.get(random.nextInt(transforms.size())).formatted("column_" + column));
      }
    }
    return Layout.partitionedBy(entries);
  }

  private void upsertRandomRows(Layout layout) {
    Map<Integer, List<Integer>> rows = new HashMap<>();
    List<Integer> deletions = new ArrayList<>();
    for (int draw = 0; draw < KEYS; draw++) {
      int key = random.nextInt(NULL, KEYS);
      List<Integer> row =
          kinds.stream().map(kind -> random.nextInt(NULL, kind.values().size())).toList();
      boolean fresh =
          rows.putIfAbsent(key, random.nextInt(4) == 0 ? model.getOrDefault(key, row) : row)
              == null;
      if (fresh && random.nextInt(6) == 0) {
        deletions.add(key);
      }
    }
    upsert(rows, deletions, layout);
  }

  private void upsert(Map<Integer, List<Integer>> rows, List<Integer> deletions, Layout layout) {
    List<String> selects = new ArrayList<>();
    long inserted = 0;
    long unchanged = 0;
    long deleted = 0;
    for (Map.Entry<Integer, List<Integer>> row : rows.entrySet()) {
      StringBuilder select = new StringBuilder("select nullif(" + row.getKey() + ", -1) as id");
      for (int column = 0; column < kinds.size(); column++) {
        select.append(
            ", " + literal(kinds.get(column), row.getValue().get(column)) + " as column_" + column);
      }
      selects.add(select.toString());
      if (deletions.contains(row.getKey())) {
        boolean wasStored = model.remove(row.getKey()) != null;
        deleted += wasStored ? 1 : 0;
        unchanged += wasStored ? 0 : 1;
      } else {
        List<Integer> before = model.put(row.getKey(), row.getValue());
        inserted += before == null ? 1 : 0;
        unchanged += row.getValue().equals(before) ? 1 : 0;
      }
    }
    String deletedWhen = deletions.isEmpty() ? null : "coalesce(id, -1) in " + deletions;
    WriteResult result =
        bench.write(
            TABLE,
            new Write.Upsert(
                String.join(" union all ", selects),
                layout,
                List.of("id"),
                null,
                deletedWhen,
                List.of()));
    long updated = rows.size() - inserted - unchanged - deleted;
    assertThat(result).isEqualTo(new WriteResult(inserted, updated, unchanged, 0, deleted, 0));
    assertThat(bench.stage().findTable(Workbench.name(TABLE)).orElseThrow().rowCount())
        .hasValue(model.size());
  }

  private void assertFiltersAgree(int column, int value) throws IOException {
    ColumnKind kind = kinds.get(column);
    String name = "column_" + column;
    Object stored = kind.values().get(value).stored();
    String literal = literal(kind, value);
    if (!kind.transforms().isEmpty()) {
      assertAgree(name + " is null", Expressions.isNull(name), column, held -> held == NULL);
    }
    if (stored.equals(Double.NaN)) {
      assertAgree("isnan(" + name + ")", Expressions.isNaN(name), column, held -> held == value);
    }
    if (kind.comparison() != Comparison.NONE) {
      assertAgree(
          name + " = " + literal, Expressions.equal(name, stored), column, held -> held == value);
    }
    if (kind.comparison() == Comparison.ORDER) {
      assertAgree(
          name + " > " + literal,
          Expressions.greaterThan(name, stored),
          column,
          held -> held > value);
      // Iceberg's reader takes null for less than anything.
      Expression below =
          Expressions.and(Expressions.notNull(name), Expressions.lessThan(name, stored));
      assertAgree(name + " < " + literal, below, column, held -> held < value && held != NULL);
    }
  }

  private void assertAgree(String condition, Expression filter, int column, IntPredicate keeps)
      throws IOException {
    Table table = bench.table(TABLE);
    String subject =
        condition + " in " + kinds.stream().map(ColumnKind::type).toList() + " by " + table.spec();
    assertThat(bench.session().rows("from " + TABLE + " where " + condition, 100).values())
        .as("Weir: %s", subject)
        .containsExactlyInAnyOrderElementsOf(expected(column, keeps, String::valueOf, Value::text));
    try (CloseableIterable<Record> records = IcebergGenerics.read(table).where(filter).build()) {
      assertThat(Streams.stream(records).map(IcebergAgreementTest::stored).toList())
          .as("Iceberg: %s", subject)
          .containsExactlyInAnyOrderElementsOf(
              this.<Object>expected(column, keeps, key -> key, Value::stored));
    }
  }

  private <T> List<List<T>> expected(
      int filtered, IntPredicate keeps, Function<Integer, T> ofKey, Function<Value, T> ofValue) {
    List<List<T>> rows = new ArrayList<>();
    model.forEach(
        (key, row) -> {
          List<T> values = new ArrayList<>();
          values.add(key == NULL ? null : ofKey.apply(key));
          for (int column = 0; column < kinds.size(); column++) {
            int value = row.get(column);
            values.add(value == NULL ? null : ofValue.apply(kinds.get(column).values().get(value)));
          }
          if (keeps.test(row.get(filtered))) {
            rows.add(values);
          }
        });
    return rows;
  }

  private static List<Object> stored(Record row) {
    InternalRecordWrapper internal = new InternalRecordWrapper(row.struct()).wrap(row);
    List<Object> values = new ArrayList<>();
    // The reader adds columns of its own to apply deletes.
    for (int column = 0; column < bench.table(TABLE).schema().columns().size(); column++) {
      boolean nested = row.struct().fields().get(column).type().isNestedType();
      Object value = row.get(column);
      values.add(
          value == null ? null : nested ? value.toString() : internal.get(column, Object.class));
    }
    return values;
  }

  private static String literal(ColumnKind kind, int value) {
    String text = value == NULL ? "null" : Sql.literal(kind.values().get(value).text());
    return "cast(" + text + " as " + kind.type() + ")";
  }
}
