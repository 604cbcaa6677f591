package dev.weir.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.RelationName;
import dev.weir.lake.Lake;
import dev.weir.lake.LakeSettings;
import dev.weir.lake.Relation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PersistedDocsTest {
  private static final List<String> NODES = List.of("a_table", "a_view", "a_seed");

  @Test
  void descriptionsFollowThePropertiesWhileRowsAreReused() throws IOException {
    try (ScratchProject project = new ScratchProject()) {
      project.write("models/a_table.sql", "{{ config(materialized='table') }} select 1 as id");
      project.write("models/a_view.sql", "select 1 as id");
      project.write(
          "models/child.sql", "{{ config(materialized='table') }} from {{ ref('a_table') }}");
      project.write("seeds/a_seed.csv", "id\n1\n");
      describe(project, "It's first");
      project.run("build");
      assertThat(docs(project)).containsOnly("It's first|It's first");

      describe(project, "Second");
      project.run("build");
      assertThat(docs(project)).containsOnly("Second|Second");
      assertThat(project.run("runs", "last", "--json")).doesNotContain("\"built\"");

      describe(project, "");
      project.run("build");
      assertThat(docs(project)).containsOnly("null|null");
    }
  }

  private static void describe(ScratchProject project, String text) throws IOException {
    String entry =
        """
          - name: %s
            description: "%2$s"
            config: {persist_docs: {relation: true, columns: true}}
            columns: [{name: ID, description: "%2$s"}]
        """;
    project.write(
        "models/schema.yml",
        "models:\n"
            + entry.formatted("a_table", text)
            + entry.formatted("a_view", text)
            + "seeds:\n"
            + entry.formatted("a_seed", text));
  }

  private static List<String> docs(ScratchProject project) {
    try (Lake lake = Lake.openForReading(LakeSettings.inProject(project.folder()))) {
      List<String> docs = new ArrayList<>();
      for (String name : NODES) {
        Relation relation = lake.current().find(new RelationName("main", name)).orElseThrow();
        docs.add(
            relation.properties().get("comment") + "|" + relation.schema().findField("id").doc());
      }
      return docs;
    }
  }
}
