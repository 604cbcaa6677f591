package dev.weir.ops.forget;

import dev.weir.base.EngineChoice;
import dev.weir.base.EngineKind;
import dev.weir.base.RelationName;
import dev.weir.base.WeirException;
import dev.weir.engine.Column;
import dev.weir.engine.SqlException;
import dev.weir.lake.LakeTable;
import dev.weir.lake.LakeView;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import dev.weir.project.Project;
import dev.weir.project.loads.FileOrigin;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.Seed;
import dev.weir.project.manifest.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tells where the people may be that an erasure does not change. */
record Remains(Job job, Successors successors, Optional<Project> project) {
  /** What lies outside the lake, and the tables that nothing ties to the subject. */
  List<String> outOfReach(SortedSet<String> deliveries) {
    List<String> places = new ArrayList<>();
    if (!deliveries.isEmpty()) {
      places.add(
          "The %s that the rows were loaded from:\n%s"
              .formatted(deliveries.size() == 1 ? "file" : "files", String.join("\n", deliveries)));
    }
    for (Node node : project.map(parsed -> parsed.manifest().nodes()).orElse(List.of())) {
      place(node).ifPresent(places::add);
    }
    if (job.people().areTelling() && job.hidesValue()) {
      job.inventory().tables().forEach(table -> places.addAll(untagged(table)));
    }
    job.inventory().tables().stream()
        .filter(
            table ->
                table.versions().stream().map(Version::last).anyMatch(BorrowedKeys::isBorrowed))
        .forEach(
            table ->
                places.add(
                    table.name()
                        + " and what is made from it: it was built from another target's lake. Forget there, build it again, and run `weir maintain --keep 0d`."));
    if (job.scope().tables().stream()
        .anyMatch(table -> table.newest().table().warehouse().store().isPresent())) {
      places.add("Old versions and replicas of the warehouse's objects, if its store keeps any.");
      places.add(
          "The caches of other machines and users, until Weir next opens the lake with them.");
    }
    if (project
        .filter(parsed -> parsed.settings().lake().database().file().isEmpty())
        .isPresent()) {
      places.add("PostgreSQL's write-ahead log, statistics, logs and backups.");
    }
    if (project.filter(parsed -> parsed.settings().lake().catalog().isShared()).isPresent()) {
      places.add(
          "Tables that other targets have built from this lake with --defer: forget there too.");
    }
    if (job.bench().all().useCluster()) {
      places.add("Spark's logs, which have the values in statements, and its temporary files.");
    }
    places.add(
        "Exports, backups and copies of the lake, and whatever other programs have read from it.");
    return places.stream().distinct().toList();
  }

  private Optional<String> place(Node node) {
    if (node instanceof Source source && isTagged(source)) {
      return Optional.of(
          source
              .load()
              .filter(load -> load.from() instanceof FileOrigin)
              .map(
                  load ->
                      "The landing files of %s: %s."
                          .formatted(source.name(), ((FileOrigin) load.from()).files().text()))
              .orElse("The database, topic or table that " + source.name() + " comes from."));
    }
    if (node instanceof Seed seed && isTagged(seed)) {
      return Optional.of(
          "The file of the seed " + seed.name() + ", and its history in version control.");
    }
    if (node instanceof Model model && model.materialization() == Model.Materialization.EXTERNAL) {
      return Optional.of(
          "The file that the model " + model.name() + " writes, until it is built again.");
    }
    Path file = project.orElseThrow().settings().directory().resolve(node.location().file());
    return job.hidesValue()
            && Files.isRegularFile(file)
            && WorkFiles.has(file, job.people().eraser())
        ? Optional.of("The project's file " + node.location().file() + ", which has the value.")
        : Optional.empty();
  }

  private boolean isTagged(RelationNode node) {
    return !job.scope().tags().keysOf(node.relation()).isEmpty();
  }

  /**
   * Where the erasure has been, only a value that it does not replace in other rows can be left.
   */
  private List<String> untagged(StoredTable table) {
    LakeTable state = table.newest().last().table();
    Bench bench = job.recipes().benchOf(table.newest());
    PeopleSql people = bench.recognising(job.people());
    boolean isErased = job.scope().tables().contains(table);
    List<Column> texts = bench.columns(state).stream().filter(Roles::holdsText).toList();
    List<String> conditions = new ArrayList<>();
    for (Column column : texts) {
      String text = bench.text(column);
      conditions.add(
          isErased
              ? people.mayMention(text)
              : String.join(
                  " or ", people.betrays(column), people.mentions(text), people.mayMention(text)));
    }
    if (conditions.stream().allMatch("false"::equals)) {
      return List.of();
    }
    String counts =
        conditions.stream().map("count_if(%s)"::formatted).collect(Collectors.joining(", "));
    try {
      return bench
          .session()
          .list(
              "select %s from (%s)"
                  .formatted(
                      counts, bench.session().storage().scan(successors.after(state)).query()),
              row ->
                  IntStream.range(0, texts.size())
                      .filter(index -> row.number(index) > 0)
                      .mapToObj(
                          index ->
                              "%s.%s has the value, but no tag leads to it. Tag it, and forget again."
                                  .formatted(table.name(), texts.get(index).name()))
                      .toList())
          .get(0);
    } catch (WeirException unreadable) {
      job.cancellation().check();
      return List.of(table.name() + " could not be read to look for the value.");
    }
  }

  /** The views that still show the people, and the tables that may be copies of theirs. */
  List<String> doubts() {
    SortedSet<String> doubts = new TreeSet<>();
    job.scope().tables().stream()
        .filter(this::mayBeCopy)
        .forEach(
            table ->
                doubts.add(
                    table.name()
                        + ": Nothing tells what it was made from, but a column with a tagged one's name has the value."
                        + " If it is a copy, drop it, run `weir maintain --keep 0d`, and forget again."));
    Relations main = job.inventory().main();
    main.names().stream()
        .filter(name -> shows(name, main))
        .forEach(
            name ->
                doubts.add(
                    name
                        + ": This view makes its tagged column from one that is not tagged. Tag that, or make the view a table, and forget again."));
    return List.copyOf(doubts);
  }

  /** A short id could be anything's, so such rows are neither erased nor passed over in silence. */
  private boolean mayBeCopy(StoredTable table) {
    if (!job.scope().isStranger(table)
        || job.scope().isTagged(table)
        || job.people().areTelling()) {
      return false;
    }
    LakeTable state = table.newest().last().table();
    Set<String> keys = Roles.names();
    job.erasure().keys().forEach(key -> keys.add(key.column()));
    Bench bench = job.recipes().benchOf(table.newest());
    return names(bench, state, keys, "(" + bench.written(state, state.files()).query() + ")");
  }

  /** Whether one of some columns of a relation names the people in any of some rows. */
  private boolean names(Bench bench, Relation relation, Set<String> keys, String rows) {
    return bench.columns(relation).stream()
        .filter(column -> keys.contains(column.name()))
        .anyMatch(column -> bench.count(rows, bench.recognising(job.people()).names(column)) > 0);
  }

  private boolean shows(RelationName name, Relations main) {
    Set<String> keys = job.scope().tags().keysOf(name);
    if (keys.isEmpty()
        || !job.erasure().removesRows()
        || !(main.find(name).orElseThrow() instanceof LakeView view)) {
      return false;
    }
    Map<RelationName, Relation> after = new HashMap<>();
    for (RelationName input : view.provenance().inputs().keySet()) {
      main.findTable(input).ifPresent(table -> after.put(input, successors.after(table)));
    }
    Bench bench = job.bench().all().on(EngineChoice.of(view.engine()));
    if (bench.isHome() && view.engine() != EngineKind.DUCKDB) {
      // With no cluster, nobody can read it.
      return false;
    }
    bench.over(new Scene(main, after));
    try {
      return names(bench, view, keys, bench.dialect().relation(name));
    } catch (SqlException showsNothing) {
      if (showsNothing.liesWithMachine()) {
        throw showsNothing;
      }
      return false;
    }
  }
}
