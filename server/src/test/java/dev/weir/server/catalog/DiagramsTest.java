package dev.weir.server.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.RelationName;
import dev.weir.project.manifest.Inventory;
import dev.weir.project.manifest.Manifest;
import dev.weir.server.graph.Diagram;
import dev.weir.server.graph.Diagrams;
import dev.weir.server.graph.Group;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class DiagramsTest {

  @Property(seed = "1", tries = 12)
  void everyTableCanBeReachedAndNoDiagramIsLarge(
      @ForAll @IntRange(min = 61, max = 2000) int tables,
      @ForAll @IntRange(min = 1, max = 500) int folders,
      @ForAll long seed) {
    Catalog catalog = catalog(tables, folders, new Random(seed));
    TableEntry held = catalog.entries().get(tables / 2);
    Diagrams diagrams = new Diagrams(catalog, table -> table.equals(held) ? "held" : "fresh");
    List<Diagram> drawn =
        new ArrayList<>(List.of(diagrams.around(held), diagrams.around(catalog.entries().get(0))));
    List<String> reached = new ArrayList<>();
    Group project = diagrams.project();
    for (Group group : project.all().toList()) {
      Diagram inside = diagrams.inside(Diagrams.path(project, group.key()));
      drawn.add(inside);
      for (Diagram.Box box : inside.boxes()) {
        if (box.shape() == Diagram.Shape.TABLE) {
          reached.add(box.key());
        } else {
          List<Group> path = Diagrams.path(project, box.key());
          assertThat(box.state().equals("held"))
              .isEqualTo(path.get(path.size() - 1).tables().contains(held));
        }
      }
    }

    assertThat(reached).doesNotHaveDuplicates().hasSize(tables);
    for (Diagram diagram : drawn) {
      assertThat(diagram.boxes()).hasSizeLessThanOrEqualTo(180);
      assertThat(diagram.arrows()).hasSizeLessThanOrEqualTo(250);
    }
  }

  private static Catalog catalog(int tables, int folders, Random random) {
    List<TableEntry> entries = new ArrayList<>();
    for (int index = 0; index < tables; index++) {
      int folder = random.nextInt(folders);
      RelationName name = new RelationName("main", "model_" + index);
      List<String> parents =
          index == 0
              ? List.of()
              : random
                  .ints(3, 0, index)
                  .distinct()
                  .mapToObj(parent -> entries.get(parent).key())
                  .toList();
      entries.add(
          new TableEntry(
              name.toString(),
              null,
              name.name(),
              name,
              "table",
              "models/" + folder % 7 + "/" + folder,
              null,
              List.of(),
              "",
              null,
              List.of(),
              parents));
    }
    Inventory nothing =
        new Inventory(
            List.of(),
            new TreeMap<>(),
            used -> new TreeMap<>(),
            List.of(),
            new TreeMap<>(),
            new TreeMap<>());
    return new Catalog(new Manifest("large", List.of(), nothing), entries);
  }
}
