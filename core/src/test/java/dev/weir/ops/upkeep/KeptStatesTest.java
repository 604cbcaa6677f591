package dev.weir.ops.upkeep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Folders;
import dev.weir.base.Json;
import dev.weir.base.RelationName;
import dev.weir.cli.Weir;
import dev.weir.lake.Lake;
import dev.weir.lake.LakeSettings;
import dev.weir.lake.LakeTable;
import dev.weir.lake.Relations;
import dev.weir.lake.SavedStage;
import dev.weir.lake.Tidying;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;

/**
 * Builds, holds, tags, branches, rollbacks, moves and upkeep, in any order, through the commands.
 */
class KeptStatesTest {
  private static final int STEPS = 28;
  private static final String QUERY = "select *, (from total) from raw.items order by id";

  /** What a run published, and a time at which that was the present. */
  private record Past(String rows, Instant seen) {}

  @Property(
      tries = 2,
      seed = "20270102",
      shrinking = ShrinkingMode.OFF,
      edgeCases = EdgeCasesMode.NONE)
  void everyKeptStateReadsAsItDidAndNoOtherFileIsLeft(@ForAll long seed) throws IOException {
    Path folder = Files.createTempDirectory("kept-states").toRealPath();
    try {
      new Story(folder, new Random(seed)).tell();
    } finally {
      Folders.delete(folder);
    }
  }

  private static final class Story {
    private final Random random;
    private final List<String> told = new ArrayList<>();
    private final Map<String, Past> runs = new LinkedHashMap<>();
    private final Map<String, String> tags = new TreeMap<>();
    private final Map<String, String> lines = new TreeMap<>();
    private Optional<Map.Entry<String, String>> held = Optional.empty();
    private Path project;
    private int step;

    Story(Path folder, Random random) {
      this.project = folder.resolve("start");
      this.random = random;
    }

    void tell() throws IOException {
      write("dbt_project.yml", "name: demo\nmodels: {demo: {+materialized: table}}");
      write(
          "loads/raw.yml",
          "loads: [{name: raw.items, from: {files: landing/*.csv}, mode: upsert, key: [id], guards: off}]");
      write("models/total.sql", "select sum(size) as size from {{ source('raw', 'items') }}");
      write("tests/whole.sql", "from {{ ref('total') }} where {{ var('hold', false) }}");
      build("main");
      for (step = 1; step <= STEPS; step++) {
        switch (random.nextInt(12)) {
          case 0, 1, 2, 3 -> build(random.nextBoolean() ? "main" : any(lines.keySet()));
          case 4 -> hold();
          case 5 -> tag();
          case 6, 7 -> branch();
          case 8 -> rollBack();
          case 9 -> move();
          default -> maintain(runs.isEmpty() ? Instant.now() : runs.get(any(runs.keySet())).seen());
        }
      }
      maintain(Instant.now());
    }

    private void build(String line) throws IOException {
      deliver();
      String run = id(weir(0, "build", "--json", "--branch", line));
      lines.put(line, read("--branch", line));
      if (line.equals("main")) {
        runs.put(run, new Past(read("--at", run), Instant.now()));
        held = Optional.empty();
      }
    }

    private void hold() throws IOException {
      deliver();
      String run = id(weir(1, "build", "--json", "--vars", "{hold: true}"));
      held = Optional.of(Map.entry(run, read("--run", run)));
    }

    private void tag() {
      if (!tags.isEmpty() && random.nextBoolean()) {
        String name = any(tags.keySet());
        weir(0, "tag", "drop", name);
        tags.remove(name);
      } else {
        String state = runs.isEmpty() ? "main" : any(runs.keySet());
        weir(0, "tag", "tag" + step, "--at", state);
        tags.put("tag" + step, read("--at", state));
      }
    }

    private void branch() {
      String name = any(lines.keySet());
      if (name.equals("main")) {
        weir(0, "branch", "create", "branch" + step);
        lines.put("branch" + step, read("--branch", "main"));
      } else if (Weir.in(project).run("branch", "merge", name).code() == 0) {
        told.add("merge " + name);
        lines.replaceAll((line, rows) -> read("--branch", line));
        held = Optional.empty();
      } else {
        weir(0, "branch", "drop", name);
        lines.remove(name);
      }
    }

    private void rollBack() {
      List<String> ids = List.copyOf(runs.keySet());
      if (ids.size() > 1) {
        Weir.Result result = Weir.in(project).run("rollback", ids.get(ids.size() - 1), "--yes");
        told.add("rollback: " + result.everything());
        assertThat(result.everything()).doesNotContain("bug in Weir", "Cannot read");
        lines.put("main", read("--branch", "main"));
        held = Optional.empty();
      }
    }

    private void move() throws IOException {
      if (random.nextBoolean()) {
        project = Files.move(project, project.resolveSibling("moved " + step));
        weir(0, "maintain", "--relocate");
      } else {
        weir(0, "backup", "../backup" + step + ".tar");
        Folders.delete(project.resolve("lake"));
        weir(0, "restore", "../backup" + step + ".tar");
      }
    }

    private void maintain(Instant cutoff) throws IOException {
      told.add("maintain");
      Clock later = Clock.fixed(cutoff.plus(Duration.ofDays(30)), ZoneOffset.UTC);
      Map<RelationName, String> versions = versions();
      Weir.Result result = Weir.in(project).at(later).run("maintain");
      assertThat(result.code()).as("%s%n%s", told, result.everything()).isZero();
      assertThat(versions()).as("%s", told).isEqualTo(versions);
      runs.values().removeIf(past -> past.seen().isBefore(cutoff));
      runs.forEach((run, past) -> assertReads(past.rows(), "--at", run));
      tags.forEach((tag, rows) -> assertReads(rows, "--at", tag));
      lines.forEach((line, rows) -> assertReads(rows, "--branch", line));
      held.ifPresent(run -> assertReads(run.getValue(), "--run", run.getKey()));
      try (Stream<Path> paths = Files.walk(project.resolve("lake/warehouse"))) {
        assertThat(paths.map(Path::toString).filter(path -> path.matches(".*\\.(avro|parquet)")))
            .as("%s", told)
            .containsExactlyInAnyOrderElementsOf(referenced());
      }
    }

    /** As Iceberg's own API finds them from the commits, the saved stages and the present. */
    private Set<String> referenced() throws IOException {
      Set<String> files = new HashSet<>();
      try (Lake lake = Lake.openForReading(LakeSettings.inProject(project))) {
        List<Relations> states = new ArrayList<>();
        lake.refs().commits().forEach(commit -> states.add(lake.at(commit.id())));
        lake.current().names().forEach(name -> lake.lastSaved(name).ifPresent(states::add));
        for (Relations state : states) {
          for (RelationName name : state.names()) {
            Table table = state.findTable(name).orElseThrow().table();
            Optional<Table> base =
                state instanceof SavedStage saved
                    ? saved.base().findTable(name).map(LakeTable::table)
                    : Optional.of(table);
            for (Snapshot snapshot : table.snapshots()) {
              if (snapshot.equals(table.currentSnapshot())
                  || base.map(old -> old.snapshot(snapshot.snapshotId())).isEmpty()) {
                add(table, snapshot, files);
              }
            }
          }
        }
        for (LakeTable table : Tidying.ownTables(lake.current())) {
          for (Snapshot snapshot : table.table().snapshots()) {
            add(table.table(), snapshot, files);
          }
        }
      }
      return files;
    }

    private static void add(Table table, Snapshot snapshot, Set<String> files) throws IOException {
      files.add(snapshot.manifestListLocation());
      for (ManifestFile manifest : snapshot.allManifests(table.io())) {
        files.add(manifest.path());
        try (ManifestReader<? extends ContentFile<?>> reader =
            manifest.content() == ManifestContent.DATA
                ? ManifestFiles.read(manifest, table.io(), table.specs())
                : ManifestFiles.readDeleteManifest(manifest, table.io(), table.specs())) {
          reader.forEach(file -> files.add(file.location()));
        }
      }
    }

    private Map<RelationName, String> versions() {
      try (Lake lake = Lake.openForReading(LakeSettings.inProject(project))) {
        return Tidying.ownTables(lake.current()).stream()
            .collect(Collectors.toMap(LakeTable::name, LakeTable::dataVersion));
      }
    }

    private void deliver() throws IOException {
      StringBuilder rows = new StringBuilder("id,size\n");
      random.ints(0, 12).distinct().limit(4).forEach(id -> rows.append(id + "," + step + "\n"));
      write("landing/%03d.csv".formatted(step), rows.toString());
    }

    private void write(String name, String content) throws IOException {
      Path file = project.resolve(name);
      Files.createDirectories(file.getParent());
      Files.writeString(file, content);
      Files.setLastModifiedTime(file, FileTime.from(Instant.now().minusSeconds(2)));
    }

    private void assertReads(String rows, String flag, String state) {
      assertThat(read(flag, state)).as("%s %s after %s", flag, state, told).isEqualTo(rows);
    }

    private String read(String flag, String state) {
      Weir.Result result = Weir.in(project).run("sql", QUERY, "--format", "csv", flag, state);
      assertThat(result.code())
          .as("%s %s after %s%n%s", flag, state, told, result.errors())
          .isZero();
      return result.output();
    }

    private Weir.Result weir(int code, String... arguments) {
      told.add(String.join(" ", arguments));
      Weir.Result result = Weir.in(project).run(arguments);
      assertThat(result.code()).as("%s%n%s", told, result.everything()).isEqualTo(code);
      return result;
    }

    private static String id(Weir.Result run) {
      return Json.tree(run.output()).get("id").asText();
    }

    private String any(Set<String> names) {
      return List.copyOf(names).get(random.nextInt(names.size()));
    }
  }
}
