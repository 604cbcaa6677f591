package dev.weir.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Node;
import dev.weir.project.select.IndirectSelection;
import dev.weir.project.select.Selector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Compares a small project's nodes and selections with what dbt gave for it. */
class AgreementWithDbtTest {
  private final Sandbox shop = new Sandbox(Fixtures.path("shop"));
  private final Project project = shop.parse();
  private final Manifest manifest = project.manifest();

  @Test
  void nodesHaveDbtsIdsNamesTagsAndParents() throws IOException {
    assertThat(manifest.nodes().stream().map(AgreementWithDbtTest::describe))
        .containsExactlyInAnyOrderElementsOf(Fixtures.lines("shop-nodes.txt"));
    assertThat(shop.problem()).isNull();
    assertThat(shop.events()).isEmpty();
  }

  @TestFactory
  Stream<DynamicTest> selections() throws IOException {
    return Fixtures.lines("shop-selections.txt").stream()
        .map(line -> line.split(" =>", -1))
        .map(
            parts ->
                dynamicTest(
                    parts[0],
                    () -> assertThat(select(parts[0])).as(parts[0]).isEqualTo(parts[1].strip())));
  }

  private String select(String arguments) {
    Map<String, List<String>> flags = new HashMap<>();
    List<String> values = null;
    for (String word : arguments.split(" ")) {
      if (word.startsWith("-")) {
        values = flags.computeIfAbsent(word, flag -> new ArrayList<>());
      } else {
        values.add(word);
      }
    }
    String mode = flags.getOrDefault("--indirect-selection", List.of("eager")).get(0);
    Selector selector =
        new Selector(
            flags.getOrDefault("-s", List.of()),
            flags.getOrDefault("--exclude", List.of()),
            IndirectSelection.valueOf(mode.toUpperCase(Locale.ROOT)));
    return sorted(
        selector.apply(manifest, project.settings(), event -> {}).stream()
            .map(node -> node.id().substring(node.id().lastIndexOf('.') + 1)));
  }

  private static String describe(Node node) {
    return String.join(
            " | ",
            node.id(),
            String.join(".", node.definition().fqn()),
            node.definition().address().relation().toString(),
            sorted(node.config().tags().stream()),
            sorted(node.parents().stream()))
        .strip();
  }

  private static String sorted(Stream<String> words) {
    return words.sorted().collect(Collectors.joining(" "));
  }
}
