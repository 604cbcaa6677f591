package dev.weir.ops.forget;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.base.Event;
import dev.weir.base.RelationName;
import dev.weir.base.RunRecord;
import dev.weir.base.RunStatus;
import dev.weir.cli.Residue;
import dev.weir.cli.Weir;
import dev.weir.lake.Lake;
import dev.weir.lake.LakeSettings;
import dev.weir.lake.erasure.Erasure;
import dev.weir.ops.forget.Forgetting.Request;
import dev.weir.plan.Command;
import dev.weir.plan.RunRequest;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.select.IndirectSelection;
import dev.weir.project.select.Selector;
import dev.weir.run.Runner;
import dev.weir.run.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForgettingTest {
  private static final String PERSON = "annika@example.com";
  private static final List<Request> REQUEST =
      List.of(new Request("customer", List.of(PERSON), List.of(), ""));

  @TempDir Path folder;

  /** Stands for the end of the process. No handler of a problem catches it. */
  private static final class Crash extends Error {
    private static final long serialVersionUID = 1L;
  }

  private static Shop shop(Path folder) {
    Shop shop =
        Shop.in(folder, "tolerate: 100%")
            .model(
                "pages",
                "select page, count(*) as visits, max(name) as name from VISITS group by 1")
            .write(
                "landing/a.csv",
                "email,name,page\n%1$s,Lindqvist,home\nbob@example.com,Bob,home\n%1$s,Ragged,row,Bergstrom"
                    .formatted(PERSON));
    shop.build();
    return shop;
  }

  private static void assertErased(Shop shop) {
    assertThat(shop.rows("from pages")).containsExactly("home,1,Bob");
    Residue residue = Residue.in(shop.folder());
    Stream.of(PERSON, "Lindqvist", "Bergstrom")
        .forEach(text -> assertThat(residue.having(text)).as("%s", text).isEmpty());
  }

  @Test
  void theNextCommandFinishesAfterACrashAtAnyStep() {
    List<String> steps = new ArrayList<>();
    Forgetting.erase(
        shop(folder.resolve("whole"))
            .workspace(event -> steps.add(((Event.NodeStarted) event).name())),
        REQUEST,
        plan -> {});
    assertThat(steps)
        .contains("raw.visits", "main.pages", "the commit", "the old files", "the receipt");
    for (int index = 0; index < steps.size(); index++) {
      Shop shop = shop(folder.resolve("crash" + index));
      Event.Listener crashing = crashingAt(steps.get(index));
      assertThatThrownBy(() -> Forgetting.erase(shop.workspace(crashing), REQUEST, plan -> {}))
          .isInstanceOf(Crash.class);
      assertThat(shop.run("sql", "select 1").errors())
          .as("%s", steps.get(index))
          .contains("Finished an erasure", "Erased and verified");
      assertErased(shop);
      assertThat(shop.run("audit").output()).containsOnlyOnce("erased");
    }
  }

  private static Event.Listener crashingAt(String step) {
    return event -> {
      if (event instanceof Event.NodeStarted started && started.name().equals(step)) {
        throw new Crash();
      }
    };
  }

  @Test
  void waitsForARunningBuildAndErasesWhatItPublished() {
    Shop shop =
        shop(folder).write("landing/b.csv", "email,name,page\n" + PERSON + ",Lindqvist,cart");
    CompletableFuture<Event> waiting = new CompletableFuture<>();
    CompletableFuture<List<Erasure>> erased = new CompletableFuture<>();
    Workspace eraser =
        shop.workspace(
            event -> {
              if (event instanceof Event.Note) {
                waiting.complete(event);
              }
            });
    Workspace builder =
        shop.workspace(
            event -> {
              // The load has staged the person's row by now.
              if (event instanceof Event.NodeStarted started && started.name().equals("pages")) {
                erased.completeAsync(
                    () -> Forgetting.erase(eraser, REQUEST, plan -> {}),
                    work -> new Thread(work).start());
                CompletableFuture.anyOf(waiting, erased).join();
              }
            });
    RunRecord run =
        Runner.run(
            builder,
            new RunRequest(
                Command.BUILD,
                new Selector(List.of(), List.of(), IndirectSelection.EAGER),
                EnumSet.allOf(ResourceType.class),
                null,
                Set.of(),
                List.of("build"),
                Set.of()));

    assertThat(erased.join()).allMatch(Erasure::isComplete);
    assertThat(run.status()).isEqualTo(RunStatus.PUBLISHED);
    assertThat(waiting.getNow(null).toString()).contains("Waiting for run " + run.id());
    assertErased(shop);
  }

  @Test
  void readsValuesFromStandardInputAndAsksFirst() {
    Shop shop = shop(folder);
    SortedSet<Path> before = shop.dataFiles();
    String input = PERSON + "\n\nnobody@example.com\n";

    Weir.Result refused =
        Weir.in(folder).converse(input, question -> false, "forget", "customer=-");
    assertThat(refused.code()).isEqualTo(1);
    assertThat(shop.dataFiles()).isEqualTo(before);

    Weir.Result agreed = Weir.in(folder).converse(input, question -> true, "forget", "customer=-");
    assertThat(agreed.code()).isZero();
    assertThat(agreed.everything())
        .contains("erase 2 values of customer", "Value 2 of 2 was not found")
        .doesNotContain("annika", "nobody");
    assertErased(shop);
  }

  @Test
  void rewritesOnlyTheFilesThatHoldThePerson() {
    Shop shop =
        Shop.in(folder, "partition_by: [page]")
            .model("names", "{{ config(partition_by=['page']) }} select name, page from VISITS")
            .write(
                "landing/a.csv",
                "email,name,page\n"
                    + PERSON
                    + ",Lindqvist,home\nbob@example.com,Bob,home\nbob@example.com,Bob,cart\ncara@example.com,Cara,help");
    shop.build();
    SortedSet<Path> before = shop.dataFiles();

    shop.run("forget", "customer=" + PERSON, "--yes");

    assertThat(before).hasSize(6);
    assertThat(shop.dataFiles()).hasSize(6).filteredOn(before::contains).hasSize(4);
    assertThat(shop.rows("select count(*) from names where page = 'home'")).containsExactly("1");
  }

  @Test
  void takesThousandsOfValuesAndRefusesMore() {
    Shop shop = shop(folder);
    String many =
        IntStream.range(1, 2000)
                .mapToObj("first.last%d@mail.example.com\n"::formatted)
                .collect(Collectors.joining())
            + PERSON;

    assertThat(
            Weir.in(folder)
                .converse(many + "\nmore", question -> false, "forget", "customer=-")
                .errors())
        .contains("at most 2000 values");
    Weir.Result result =
        Weir.in(folder).converse(many, question -> false, "forget", "customer=-", "--yes");

    assertThat(result.code()).as("%s", result.errors()).isZero();
    assertErased(shop);
  }

  @Test
  void icebergKeepsItsTagOnTheSameSnapshot() {
    Shop shop = shop(folder);
    shop.run("tag", "audit");
    shop.write("landing/b.csv", "email,name,page\ncara@example.com,Cara,cart").build();
    Snapshot before = taggedSnapshot();

    shop.run("forget", "customer=" + PERSON, "--yes");

    assertThat(before.summary()).containsEntry("total-records", "2");
    assertThat(taggedSnapshot().snapshotId()).isEqualTo(before.snapshotId());
    assertThat(taggedSnapshot().summary()).containsEntry("total-records", "1");
  }

  private Snapshot taggedSnapshot() {
    try (Lake lake = Lake.openForReading(LakeSettings.inProject(folder))) {
      return lake.current()
          .findTable(new RelationName("raw", "visits"))
          .orElseThrow()
          .table()
          .snapshot("audit");
    }
  }

  @Test
  void aMaskedLoadLeavesNoRawValue() {
    Shop shop =
        Shop.in(folder, "")
            .write(
                "loads/raw.yml",
                """
                loads:
                  - name: raw.visits
                    from: {files: landing/*.csv}
                    columns: {age: integer}
                    rules: [{name: adult, check: age >= 18, else: quarantine}]
                    pii: {email: tokenize, name: redact}""")
            .write(
                "landing/a.csv",
                "email,name,age\n%1$s,Lindqvist,40\n%1$s,Lindqvist,4".formatted(PERSON));
    shop.build();
    shop.write(
        "landing/b.csv",
        "email,name,age\n%1$s,Lindqvist,ragged,5\nx,%1$s,Lindqvist\n%1$s,Lindqvist,41"
            .formatted(PERSON));

    assertThat(Weir.in(folder).run("build").code()).isEqualTo(1);
    shop.run("approve");

    Residue residue = Residue.in(folder);
    assertThat(residue.having(PERSON)).isEmpty();
    assertThat(residue.having("Lindqvist")).isEmpty();
  }
}
