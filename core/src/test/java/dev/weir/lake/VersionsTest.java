package dev.weir.lake;

import static dev.weir.lake.Lakes.ORDERS;
import static dev.weir.lake.Lakes.PEOPLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.RelationName;
import dev.weir.base.RunStatus;
import dev.weir.cli.Weir;
import dev.weir.lake.iceberg.Identity;
import dev.weir.lake.iceberg.SnapshotWindow;
import dev.weir.lake.refs.Branch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;

/** Tags, branches and rollbacks beside running builds and other engines. */
@OnEveryCatalog
class VersionsTest {
  private static final TableIdentifier OUTSIDE_ORDERS = TableIdentifier.of("main", "orders");

  @Parameter TestCatalog kind;
  @TempDir private Path project;
  private Lake lake;
  private JdbcCatalog iceberg;

  @BeforeEach
  void open() throws IOException {
    Files.writeString(project.resolve("dbt_project.yml"), "name: demo");
    kind.install(project);
    lake = Lakes.open(project);
    iceberg = Lakes.iceberg(project);
    Lakes.commit(lake, stage -> Lakes.replace(stage, ORDERS, "a"));
  }

  @AfterEach
  void close() {
    iceberg.close();
    lake.close();
  }

  @Test
  void aTagThatIsSetDuringARebuildOutlastsIt() {
    long tagged = iceberg.loadTable(OUTSIDE_ORDERS).currentSnapshot().snapshotId();
    Stage stage = lake.stage("running");
    Lakes.replace(stage, ORDERS, "b");
    stage.save();
    lake.tags().create("kept", lake.current(), "tester");

    Stage next = lake.stage("next");
    assertThat(next.adopt(lake.lastSaved(ORDERS).orElseThrow(), ORDERS)).isTrue();
    assertThat(Lakes.publish(lake, next)).isInstanceOf(PublishResult.Committed.class);

    assertThat(iceberg.loadTable(OUTSIDE_ORDERS).snapshot("kept").snapshotId()).isEqualTo(tagged);
    assertThat(Lakes.rows(lake.current(), ORDERS)).containsExactly("b");
  }

  @Test
  void aSnapshotThatTheTableNoLongerListsCanBeTaggedAndReturnedTo() {
    LakeVersion first = lake.current();
    Lakes.commit(lake, stage -> Lakes.replace(stage, ORDERS, "b"));
    String second = lastRun();
    Lakes.commit(lake, stage -> Lakes.replace(stage, ORDERS, "c"));
    lake.tidying().removeSnapshots(table -> SnapshotWindow.expired(table, Instant.MAX));

    lake.tags().create("first", first, "tester");
    assertThat(Weir.in(project).run("rollback", "last").code()).isZero();

    Table table = iceberg.loadTable(OUTSIDE_ORDERS);
    // A REST server takes a snapshot only under a sequence number that it has not passed.
    assertThat(List.of(table.snapshot("first"), table.currentSnapshot()))
        .extracting(snapshot -> snapshot.sequenceNumber())
        .isEqualTo(kind == TestCatalog.REST ? List.of(4L, 5L) : List.of(1L, 4L));
    assertThat(Lakes.rows(table)).containsExactly("b");
    assertThat(lake.current().differences(lake.at(second))).isEmpty();
  }

  @Test
  void aDroppedTableReturnsWithLayoutsWhoseColumnsItNoLongerHas() {
    for (String column : List.of("area", "month")) {
      Schema schema = Lakes.schema(column, Types.LongType.get());
      PartitionSpec spec = PartitionSpec.builderFor(schema).identity(column).build();
      Lakes.commit(lake, stage -> stage.replace(ORDERS, schema, spec).apply());
    }
    Lakes.commit(lake, stage -> Lakes.replace(stage, ORDERS, "b"));
    Table before = iceberg.loadTable(OUTSIDE_ORDERS);
    Lakes.commit(lake, stage -> stage.drop(ORDERS));
    assertThat(iceberg.tableExists(OUTSIDE_ORDERS)).isFalse();

    assertThat(Weir.in(project).run("rollback", "last").code()).isZero();
    Table after = iceberg.loadTable(OUTSIDE_ORDERS);
    assertThat(Identity.of(after.uuid().toString(), after.properties().get(Identity.PROPERTY)))
        .isEqualTo(before.uuid().toString());
    assertThat(after.specs()).hasSize(3).isEqualTo(before.specs());
    assertThat(Lakes.rows(after)).containsExactly("b");
  }

  @Test
  void twoTablesSwapTheirNames() {
    RelationName aside = new RelationName("main", "aside");
    Lakes.commit(lake, stage -> Lakes.replace(stage, PEOPLE, "ann"));
    Lakes.commit(
        lake,
        stage -> {
          stage.rename(ORDERS, aside);
          stage.rename(PEOPLE, ORDERS);
          stage.rename(aside, PEOPLE);
          Lakes.write(stage.edit(ORDERS), "bob");
        });

    assertThat(Lakes.rows(iceberg.loadTable(OUTSIDE_ORDERS))).containsExactly("ann", "bob");
    assertThat(Lakes.rows(iceberg.loadTable(TableIdentifier.of("raw", "people"))))
        .containsExactly("a");
    assertThat(lake.current().names()).containsExactly(ORDERS, PEOPLE);
    assertThat(lake.current().isWrittenOutside(ORDERS)).isFalse();
  }

  @Test
  void anotherEnginesRefIsNotOverwritten() {
    Table table = iceberg.loadTable(OUTSIDE_ORDERS);
    table.manageSnapshots().createBranch("theirs").commit();

    Lakes.assertProblem(
        ErrorCode.DUPLICATE_NAME,
        "already has an Iceberg branch or tag",
        () -> lake.tags().create("theirs", lake.current(), "tester"));
    assertThat(lake.refs().tags()).isEmpty();
  }

  @Test
  void aRollbackKeepsWhatAnotherEngineWroteBeforeTheRunAndAsksAboutWhatCameAfter() {
    appendFromOutside("before");
    Lakes.commit(lake, stage -> Lakes.write(stage.edit(ORDERS), "b"));
    appendFromOutside("after");

    assertThat(Weir.in(project).run("rollback", "last").errors())
        .contains("Another program wrote to main.orders.");
    assertThat(Weir.in(project).run("rollback", "last", "--yes").code()).isZero();
    assertThat(Lakes.rows(iceberg.loadTable(OUTSIDE_ORDERS))).containsExactly("a", "before");
  }

  @Test
  void aBranchIsOutOfSightAndTakesNoLockOfMain() {
    lake.branches().create("trial", lake.current(), "tester");
    Lake trial = lake.on("trial");
    List<LockHolder> waitedFor = new ArrayList<>();
    try (Locks one =
            lake.lock("one", "tester", Set.of(ORDERS), new Cancellation(), waitedFor::add);
        Locks two =
            trial.lock("two", "tester", Set.of(ORDERS), new Cancellation(), waitedFor::add)) {
      Lakes.commit(trial, stage -> Lakes.replace(stage, PEOPLE, "p"));
    }

    assertThat(waitedFor).isEmpty();
    assertThat(iceberg.tableExists(TableIdentifier.of("raw", "people"))).isFalse();
    assertThat(lake.history().list(10)).hasSize(1);
  }

  @Test
  void aMergeDoesNotLoseACommitThatTheBranchMadeMeanwhile() {
    Branch seen = lake.branches().create("trial", lake.current(), "tester");
    Stage merging = lake.stage("merge");
    merging.drop(ORDERS);
    Lakes.commit(lake.on("trial"), stage -> Lakes.replace(stage, PEOPLE, "p"));

    assertThat(lake.branches().merge(seen, merging, Lakes.run("merge", RunStatus.PUBLISHED)))
        .isInstanceOf(PublishResult.Conflict.class);
  }

  @Test
  void aBuildCannotPublishOnABranchThatWasDroppedOrMadeAgain() {
    lake.branches().create("trial", lake.current(), "tester");
    Lake trial = lake.on("trial");
    Stage stage = trial.stage("running");
    Lakes.replace(stage, PEOPLE, "p");

    lake.branches().drop("trial", "tester");
    Lakes.assertProblem(ErrorCode.STATE_NOT_FOUND, "no branch", () -> Lakes.publish(trial, stage));
    lake.branches().create("trial", lake.current(), "tester");
    Lakes.assertProblem(ErrorCode.LAKE_CONFLICT, "made again", () -> Lakes.publish(trial, stage));
  }

  @Test
  void aMergeIsRefusedWhereBothSidesHaveUsedOneFieldId() {
    lake.branches().create("trial", lake.current(), "tester");
    addColumn(lake.on("trial"), "theirs");
    addColumn(lake, "ours");
    assertThat(Weir.in(project).run("rollback", "last").code()).isZero();

    assertThat(Weir.in(project).run("branch", "merge", "trial").errors()).contains("main.orders");
  }

  @Test
  void aMergeBringsANewPartitioningPastACompaction() {
    lake.branches().create("trial", lake.current(), "tester");
    Lakes.commit(
        lake.on("trial"),
        stage ->
            stage
                .replace(
                    ORDERS, Lakes.IDS, PartitionSpec.builderFor(Lakes.IDS).identity("id").build())
                .apply());
    Stage tidy = lake.tidying().stage();
    TableEdit edit = tidy.edit(ORDERS);
    edit.compact(
        new FileChanges(
            List.of(Lakes.file(edit, "a")),
            List.of(),
            List.of(Lakes.table(tidy, ORDERS).files().get(0).file()),
            List.of(),
            0));
    edit.apply();
    assertThat(lake.tidying().publish(tidy)).isTrue();

    assertThat(Weir.in(project).run("branch", "merge", "trial").code()).isZero();
    Table table = iceberg.loadTable(OUTSIDE_ORDERS);
    assertThat(table.spec().isPartitioned()).isTrue();
    assertThat(table.currentSnapshot().sequenceNumber()).isEqualTo(3);
    assertThat(Lakes.rows(table)).isEmpty();
  }

  @Test
  void aTimeNamesTheLastCommitUpToItOnItsOwnLine() {
    Instant first = lake.refs().commits().get(0).time();
    Lakes.commit(lake, stage -> Lakes.replace(stage, ORDERS, "b"));
    lake.branches().create("trial", lake.current(), "tester");
    Lakes.commit(lake.on("trial"), stage -> Lakes.replace(stage, ORDERS, "c"));
    String end = lake.refs().commits().get(3).time().toString();

    assertThat(Lakes.rows(lake.at(first.atOffset(ZoneOffset.ofHours(-5)).toString()), ORDERS))
        .containsExactly("a");
    assertThat(Lakes.rows(lake.at(end), ORDERS)).containsExactly("b");
    assertThat(Lakes.rows(lake.on("trial").at(end), ORDERS)).containsExactly("c");
    assertThat(Lakes.rows(lake.on("trial").at(first.toString()), ORDERS)).containsExactly("a");

    Lakes.sql(project, "DELETE FROM weir_commits WHERE id = 1");
    Lakes.assertProblem(ErrorCode.STATE_EXPIRED, "has expired", () -> lake.at(first.toString()));
  }

  private String lastRun() {
    return lake.history().require("last").id();
  }

  private static void addColumn(Lake line, String name) {
    Lakes.commit(
        line,
        stage -> {
          TableEdit edit = stage.edit(ORDERS);
          edit.evolveSchema(schema -> schema.addColumn(name, Types.LongType.get()));
          edit.apply();
        });
  }

  private void appendFromOutside(String row) {
    Table table = iceberg.loadTable(OUTSIDE_ORDERS);
    table.newAppend().appendFile(Lakes.file(project, table.spec(), row).build()).commit();
  }
}
