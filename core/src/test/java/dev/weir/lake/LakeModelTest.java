package dev.weir.lake;

import static dev.weir.lake.Lakes.IDS;
import static dev.weir.lake.Lakes.ORDERS;
import static dev.weir.lake.Lakes.PEOPLE;
import static dev.weir.lake.Lakes.replace;
import static dev.weir.lake.Lakes.rows;
import static dev.weir.lake.Lakes.table;
import static dev.weir.lake.Lakes.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.RelationName;
import dev.weir.lake.iceberg.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.types.Types;

/** Random runs against a model in which a lake is a map. */
class LakeModelTest {
  private static final List<RelationName> NAMES =
      List.of(ORDERS, PEOPLE, new RelationName("main", "third"));

  enum Verb {
    REPLACE,
    APPEND,
    ADD_COLUMN,
    VIEW,
    DROP,
    RENAME,
    NOTE,
    UNDONE,
    PUBLISH,
    HOLD,
    ADOPT,
    ABANDON
  }

  record Step(Verb verb, int name) {}

  /** A table's rows, or a view's query as its one row, with the load state. */
  record Value(Kind kind, List<String> rows, String state) {}

  @Provide
  Arbitrary<List<Step>> steps() {
    return Combinators.combine(Arbitraries.of(Verb.class), Arbitraries.integers().between(0, 2))
        .as(Step::new)
        .list()
        .ofMinSize(20)
        .ofMaxSize(50);
  }

  @Property(tries = 40, seed = "20270102")
  void everyStateEqualsTheModel(@ForAll("steps") List<Step> steps) throws IOException {
    play(TestCatalog.SQLITE, steps);
  }

  @Property(tries = 6, seed = "20270103")
  void soItDoesOnSharedCatalogs(@ForAll("steps") List<Step> steps) throws IOException {
    play(TestCatalog.POSTGRESQL, steps);
    play(TestCatalog.REST, steps);
  }

  private static void play(TestCatalog kind, List<Step> steps) throws IOException {
    Path project = Files.createTempDirectory("lake");
    kind.install(project);
    try (Lake lake = Lakes.open(project)) {
      Model model = new Model(lake);
      for (Step step : steps) {
        model.apply(step);
        assertThat(contents(model.stage)).isEqualTo(model.staged);
      }
      model.stage.discard();
      try (Lake reader = Lakes.read(project)) {
        assertThat(contents(reader.current())).isEqualTo(model.published);
        model.runs.forEach(
            (run, expected) -> assertThat(contents(reader.staged(run))).isEqualTo(expected));
      }
    } finally {
      org.assertj.core.util.Files.delete(project.toFile());
    }
  }

  private static Map<RelationName, Value> contents(Relations relations) {
    Map<RelationName, Value> contents = new TreeMap<>();
    for (RelationName name : relations.names()) {
      Relation relation = relations.find(name).orElseThrow();
      String state = relation.provenance().loadState();
      if (relation instanceof LakeTable table) {
        List<String> rows = rows(table.table());
        assertThat(table.rowCount()).hasValue(rows.size());
        assertThat(table.dataVersion()).isEqualTo(table.metadata().summary().dataVersion());
        contents.put(name, new Value(Kind.TABLE, rows, state));
      } else {
        contents.put(name, new Value(Kind.VIEW, List.of(((LakeView) relation).sql()), state));
      }
    }
    return contents;
  }

  private static final class Model {
    private final Lake lake;
    private final Map<String, Map<RelationName, Value>> runs = new TreeMap<>();
    private Map<RelationName, Value> published = Map.of();
    private Map<RelationName, Value> staged = new TreeMap<>();
    private Stage stage;
    private int counter = 100;

    Model(Lake lake) {
      this.lake = lake;
      this.stage = lake.stage("first");
    }

    void apply(Step step) {
      RelationName name = NAMES.get(step.name());
      String fresh = "value" + counter++;
      switch (step.verb()) {
        case PUBLISH, HOLD, ABANDON -> endRun(step.verb(), fresh);
        case REPLACE -> {
          replace(stage, name, fresh);
          put(name, Kind.TABLE, List.of(fresh));
        }
        case VIEW -> {
          stage.defineView(name, fresh, IDS, Map.of());
          put(name, Kind.VIEW, List.of(fresh));
        }
        case DROP -> {
          stage.drop(name);
          staged.remove(name);
        }
        case UNDONE -> {
          Stage.Mark mark = stage.mark(List.of(name));
          replace(stage, name, fresh);
          stage.rollback(mark);
        }
        case ADOPT -> lake.lastSaved(name).ifPresent(saved -> adopt(saved, name));
        default -> {
          if (staged.containsKey(name)) {
            alter(step, name, fresh);
          }
        }
      }
    }

    private void alter(Step step, RelationName name, String fresh) {
      Value old = staged.get(name);
      RelationName next = NAMES.get((step.name() + 1) % NAMES.size());
      if (step.verb() == Verb.NOTE) {
        stage.setProvenance(name, Provenance.NONE.withLoadState(fresh));
        staged.put(name, new Value(old.kind(), old.rows(), fresh));
      } else if (step.verb() == Verb.RENAME) {
        if (!staged.containsKey(next)) {
          stage.rename(name, next);
          staged.put(next, staged.remove(name));
        }
      } else if (old.kind() == Kind.TABLE) {
        TableEdit edit = stage.edit(name);
        if (step.verb() == Verb.ADD_COLUMN) {
          edit.evolveSchema(schema -> schema.addColumn(fresh, Types.StringType.get()));
          edit.setSpec(PartitionSpec.builderFor(edit.schema()).bucket("id", counter).build());
        }
        write(edit, fresh);
        put(name, Kind.TABLE, Stream.concat(old.rows().stream(), Stream.of(fresh)).toList());
      }
    }

    private void adopt(SavedStage saved, RelationName name) {
      boolean untouched = !stage.changed().contains(name);
      assertThat(stage.adopt(saved, name)).isEqualTo(untouched);
      if (untouched) {
        staged.compute(name, (key, old) -> runs.get(saved.runId()).get(name));
      }
    }

    private void put(RelationName name, Kind kind, List<String> rows) {
      Value old = staged.get(name);
      staged.put(
          name, new Value(kind, rows, old != null && old.kind() == kind ? old.state() : null));
    }

    private void endRun(Verb verb, String nextRun) {
      if (verb == Verb.HOLD) {
        stage.save();
        runs.put(stage.runId(), staged);
      } else if (verb == Verb.PUBLISH && !stage.changed().isEmpty()) {
        assertThat(Lakes.publish(lake, stage)).isInstanceOf(PublishResult.Committed.class);
        runs.put(stage.runId(), staged);
        published = staged;
      }
      stage.discard();
      stage = lake.stage(nextRun);
      staged = new TreeMap<>(published);
    }
  }
}
