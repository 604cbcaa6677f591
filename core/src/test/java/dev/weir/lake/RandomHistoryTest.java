package dev.weir.lake;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.Folders;
import dev.weir.base.Json;
import dev.weir.base.RelationName;
import dev.weir.cli.Weir;
import dev.weir.lake.ModelLake.Value;
import dev.weir.lake.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * Random builds, tags, branches, merges and rollbacks, as Weir and as Iceberg's own reader see
 * them.
 */
class RandomHistoryTest {
  private static final int STEPS = 45;
  private static final List<RelationName> NAMES =
      Stream.of("a", "b", "c").map(name -> new RelationName("main", name)).toList();

  @Property(seed = "7", tries = 6, shrinking = ShrinkingMode.OFF)
  void everyStateReadsAsTheModelSays(@ForAll long seed) throws IOException {
    play(TestCatalog.SQLITE, seed);
  }

  @Property(seed = "8", tries = 1, shrinking = ShrinkingMode.OFF)
  void soItDoesOnSharedCatalogs(@ForAll long seed) throws IOException {
    play(TestCatalog.POSTGRESQL, seed);
    play(TestCatalog.REST, seed);
  }

  private static void play(TestCatalog kind, long seed) throws IOException {
    Path project = Files.createTempDirectory("weir-history");
    kind.install(project);
    Files.writeString(project.resolve("dbt_project.yml"), "name: demo");
    try (Lake lake = Lakes.open(project);
        JdbcCatalog outside = Lakes.iceberg(project)) {
      History history = new History(project, lake, outside, new Random(seed));
      for (int step = 0; step < STEPS; step++) {
        history.step();
        history.checkLines();
      }
      history.checkThePast();
    } finally {
      Folders.delete(project);
    }
  }

  private static final class History {
    private final ModelLake model = new ModelLake();
    private final Weir weir;
    private final Lake lake;
    private final JdbcCatalog outside;
    private final Random random;
    private final Set<String> tagsOfMain = new TreeSet<>();
    private final Map<Integer, String> dataVersions = new HashMap<>();
    private final Map<String, TableMetadata> lastSeen = new HashMap<>();
    private int count;

    History(Path project, Lake lake, JdbcCatalog outside, Random random) {
      this.weir = Weir.in(project);
      this.lake = lake;
      this.outside = outside;
      this.random = random;
    }

    void step() {
      String line = pick(model.lines.keySet());
      int kind = random.nextInt(12);
      if (kind == 0 && model.lines.size() < 3) {
        String name = "branch-" + count++;
        succeed("branch", "create", name);
        model.lines.put(name, new ModelLake.Track(model.line("main").state));
      } else if (kind == 1 && !model.line(line).runs.isEmpty()) {
        tag(line);
      } else if ((kind == 2 || kind == 3 || kind == 4) && !line.equals("main")) {
        merge(line);
      } else if ((kind == 5 || kind == 6) && !model.line(line).runs.isEmpty()) {
        rollback(line);
      } else {
        build(line);
      }
    }

    private void build(String line) {
      Lake own = lake.on(line);
      Stage stage = own.stage("run-" + count++);
      Map<RelationName, Optional<Value>> changes = new TreeMap<>();
      for (RelationName name : new TreeSet<>(List.of(pick(NAMES), pick(NAMES)))) {
        changes.put(name, write(stage, name, model.line(line).state.get(name)));
      }
      if (random.nextInt(6) == 0 && !model.line("main").runs.isEmpty()) {
        tag("main");
      }
      assertThat(Lakes.publish(own, stage)).isInstanceOf(PublishResult.Committed.class);
      model.commit(line, stage.runId(), changes);
    }

    private Optional<Value> write(Stage stage, RelationName name, @Nullable Value old) {
      int write = count++;
      int kind = random.nextInt(10);
      boolean wasTable = old != null && !old.columns().isEmpty();
      List<String> rows = new ArrayList<>(List.of("row " + write));
      List<String> columns = new ArrayList<>();
      if (kind == 0 && old != null) {
        stage.drop(name);
        return Optional.empty();
      } else if (kind == 1) {
        stage.defineView(name, rows.get(0), Lakes.IDS, Map.of());
      } else if (kind > 3 && old != null && wasTable) {
        TableEdit edit = stage.edit(name);
        columns.addAll(old.columns());
        if (kind == 4) {
          columns.add("added" + write);
          edit.evolveSchema(schema -> schema.addColumn("added" + write, Types.LongType.get()));
        }
        Lakes.write(edit, rows.get(0));
        rows.addAll(old.rows());
      } else {
        columns.add(pick(List.of("id", "id", "code")));
        Schema schema = Lakes.schema(columns.get(0), Types.LongType.get());
        Lakes.write(stage.replace(name, schema, PartitionSpec.unpartitioned()), rows.get(0));
      }
      Set<RelationName> input = random.nextInt(3) == 0 ? Set.of(pick(NAMES)) : Set.of();
      Map<RelationName, String> versions = new TreeMap<>();
      input.forEach(each -> versions.put(each, "read"));
      stage.setProvenance(
          name, Provenance.NONE.withLoadState("state " + write).withInputs(versions));
      dataVersions.put(write, stage.find(name).orElseThrow().dataVersion());
      int object = old != null && wasTable == !columns.isEmpty() ? old.object() : write;
      return Optional.of(new Value(write, object, columns, rows.stream().sorted().toList(), input));
    }

    private void tag(String line) {
      if (!tagsOfMain.isEmpty() && random.nextInt(4) == 0) {
        String name = pick(tagsOfMain);
        succeed("tag", "drop", name);
        tagsOfMain.remove(name);
        model.named.remove(name);
        return;
      }
      String name = "tag-" + count++;
      ModelLake.Run run = pick(model.line(line).runs);
      succeed("tag", name, "--at", run.id());
      model.named.put(name, run.after());
      if (line.equals("main")) {
        tagsOfMain.add(name);
      }
    }

    private void merge(String branch) {
      Optional<Map<RelationName, Optional<Value>>> changes = model.merge(branch);
      Weir.Result result = weir.run("branch", "merge", branch, "--json");
      if (changes.isEmpty() || result.code() != 0) {
        assertThat(result.errors()).contains("both main and the branch");
        assertThat(changes.isEmpty() || hasUndoneColumns(branch, changes.get().keySet())).isTrue();
        succeed("branch", "drop", branch);
        model.lines.remove(branch);
      } else if (commit("main", result, changes.get())) {
        model.lines.put(branch, new ModelLake.Track(model.line("main").state));
      }
    }

    /** Columns that main added and rolled back have used up ids which the branch has used too. */
    private boolean hasUndoneColumns(String branch, Set<RelationName> names) {
      Relations base = lake.at(lake.refs().branch(branch).base());
      return names.stream().anyMatch(name -> schemas(lake.current(), name) > schemas(base, name));
    }

    private static int schemas(Relations state, RelationName name) {
      return state.findTable(name).map(table -> table.table().schemas().size()).orElse(0);
    }

    private void rollback(String line) {
      List<ModelLake.Run> runs = model.line(line).runs;
      int index = Math.max(0, runs.size() - 1 - random.nextInt(4));
      Weir.Result result =
          succeed("rollback", runs.get(index).id(), "--branch", line, "--yes", "--json");
      commit(line, result, model.rollback(line, index));
    }

    private boolean commit(
        String line, Weir.Result result, Map<RelationName, Optional<Value>> changes) {
      JsonNode id = Json.tree(result.output()).get("id");
      assertThat(id.isNull()).as(result.output()).isEqualTo(changes.isEmpty());
      if (!changes.isEmpty()) {
        model.commit(line, id.asText(), changes);
      }
      return !changes.isEmpty();
    }

    void checkLines() {
      model.lines.forEach((name, track) -> check(name, track.state));
      model.line("main").state.forEach(this::checkFromOutside);
    }

    void checkThePast() {
      model.named.forEach(this::check);
    }

    private void check(String state, Map<RelationName, Value> expected) {
      Relations actual = lake.at(state);
      assertThat(actual.names()).as(state).containsExactlyInAnyOrderElementsOf(expected.keySet());
      expected.forEach(
          (name, value) -> {
            Relation relation = actual.find(name).orElseThrow();
            assertThat(
                    relation instanceof LakeView view
                        ? List.of(view.sql())
                        : Lakes.rows(actual, name))
                .as("%s at %s", name, state)
                .isEqualTo(value.rows());
            assertThat(relation.dataVersion()).isEqualTo(dataVersions.get(value.write()));
            assertThat(relation.provenance().loadState()).isEqualTo("state " + value.write());
          });
    }

    private void checkFromOutside(RelationName name, Value value) {
      if (value.columns().isEmpty()) {
        return;
      }
      Table table = outside.loadTable(TableIdentifier.of(name.schema(), name.name()));
      assertThat(Lakes.rows(table)).isEqualTo(value.rows());
      assertThat(table.schema().columns())
          .extracting(Types.NestedField::name)
          .isEqualTo(value.columns());
      Set<String> tags = new TreeSet<>();
      for (String tag : tagsOfMain) {
        Value then = Objects.requireNonNull(model.named.get(tag)).get(name);
        if (then != null && then.object() == value.object()) {
          tags.add(tag);
          Snapshot tagged = Objects.requireNonNull(table.snapshot(tag), tag + " on " + name);
          assertThat(tagged.summary()).containsEntry("total-records", "" + then.rows().size());
        }
      }
      assertThat(table.refs().keySet())
          .filteredOn(ref -> !ref.equals("main"))
          .hasSameElementsAs(tags);
      checkNumbers(((BaseTable) table).operations().current());
    }

    private void checkNumbers(TableMetadata table) {
      assertThat(table.snapshots()).extracting(Snapshot::sequenceNumber).doesNotHaveDuplicates();
      assertThat(table.currentSnapshot().allManifests(Warehouse.in(Path.of("")).io()))
          .allMatch(
              manifest -> manifest.sequenceNumber() <= table.currentSnapshot().sequenceNumber());
      assertThat(table.schemas().stream().flatMap(schema -> schema.columns().stream()).distinct())
          .extracting(Types.NestedField::fieldId)
          .doesNotHaveDuplicates()
          .allMatch(id -> id <= table.lastColumnId());
      TableMetadata before = lastSeen.put(table.uuid(), table);
      if (before != null) {
        assertThat(table.lastSequenceNumber()).isGreaterThanOrEqualTo(before.lastSequenceNumber());
        assertThat(table.lastColumnId()).isGreaterThanOrEqualTo(before.lastColumnId());
      }
    }

    private Weir.Result succeed(String... arguments) {
      Weir.Result result = weir.run(arguments);
      assertThat(result.code()).as("%s: %s", List.of(arguments), result.everything()).isZero();
      return result;
    }

    private <T> T pick(Collection<T> choices) {
      return List.copyOf(choices).get(random.nextInt(choices.size()));
    }
  }
}
