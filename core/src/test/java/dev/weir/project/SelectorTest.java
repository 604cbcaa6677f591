package dev.weir.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.base.Event;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Node;
import dev.weir.project.select.IndirectSelection;
import dev.weir.project.select.Selector;
import dev.weir.project.settings.ProjectSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What Weir adds to selection. {@link AgreementWithDbtTest} covers the rest. */
class SelectorTest {
  private final List<String> warnings = new ArrayList<>();
  private Manifest manifest;
  private ProjectSettings settings;

  @BeforeEach
  void start(@TempDir Path folder) {
    settings = new Sandbox(folder).settings();
    manifest =
        new Sandbox(folder)
            .file("loads/raw.yml", "loads: [{name: raw.claims, from: {files: a.csv}}]")
            .file("models/paid.sql", "{{ config(tags='daily') }}{{ source('raw', 'claims') }}")
            .file("models/empty.sql", " \n")
            .parse()
            .manifest();
  }

  @Test
  void aLoadAnswersToItsPlainNameToo() {
    assertThat(select("raw.claims")).containsExactly("raw.claims");
    assertThat(select("raw.claims+")).containsExactly("raw.claims", "paid");
    assertThat(select("source:raw.claims")).containsExactly("raw.claims");
    assertThat(select("./models/")).containsExactly("paid");
    assertThat(warnings).isEmpty();
  }

  @Test
  void aCriterionThatMatchesNothingNamesTheNearest() {
    assertThat(select("+piad tag:dayly")).isEmpty();
    assertThat(warnings).containsExactly("Did you mean 'paid'?", "Did you mean 'daily'?");
  }

  @Test
  void badCriteriaAreRefused() {
    assertThatThrownBy(() -> select("tags:daily")).hasMessageContaining("Did you mean 'tag'?");
    assertThatThrownBy(() -> select("state:modified")).hasMessageContaining("--state");
    assertThatThrownBy(() -> select("@paid+")).hasMessageContaining("is not a selector");
    assertThatThrownBy(() -> select("+")).hasMessageContaining("is not a selector");
  }

  private List<String> select(String criteria) {
    return new Selector(List.of(criteria), List.of(), IndirectSelection.EAGER)
            .apply(
                manifest, settings, event -> warnings.add(((Event.Warning) event).problem().hint()))
            .stream()
            .map(Node::name)
            .toList();
  }
}
