package dev.weir.project.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.lake.Compression;
import dev.weir.lake.LakeSettings;
import dev.weir.project.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectSettingsTest {
  @TempDir Path folder;
  private Sandbox project;

  @BeforeEach
  void start() {
    project = new Sandbox(folder).file("dbt_project.yml", "name: demo\nprofile: shop");
  }

  @Test
  void withoutProfilesThereAreDefaults() {
    ProjectSettings settings = project.settings();

    assertThat(settings.target())
        .extracting(Target::name, Target::database, Target::schema)
        .containsExactly("dev", "lake", "main");
    assertThat(settings.lake()).isEqualTo(LakeSettings.inProject(folder));
    assertThat(settings.targetDirectory()).isEqualTo(folder.resolve("target"));
  }

  @Test
  void theNearestProfilesWin() {
    project.file("home/.dbt/profiles.yml", profile("home")).variable("HOME", folder + "/home");
    assertThat(project.settings().target().database()).isEqualTo("home");
    project.file("profiles.yml", profile("data/my.own"));
    assertThat(project.settings().target().database()).isEqualTo("my.own");
    project.file("set/profiles.yml", profile("set")).variable("DBT_PROFILES_DIR", "set");
    assertThat(project.settings().target().database()).isEqualTo("set");
    project.file("flag/profiles.yml", profile("flag")).profilesIn("flag");
    assertThat(project.settings().target().database()).isEqualTo("flag");
    assertThatThrownBy(project.profilesIn("none")::settings)
        .hasMessageContaining("no profiles.yml in");
  }

  @Test
  void onlyTheChosenTargetIsRendered() {
    project
        .variable("DBT_ENV_SECRET_KEY", "hush")
        .file(
            "profiles.yml",
            """
            shop:
              target: "{{ env_var('STAGE', 'ci') }}"
              outputs:
                prod: {type: snowflake, password: "{{ env_var('UNSET') }}"}
                ci:
                  type: duckdb
                  threads: "{{ env_var('THREADS', '3') }}"
                  settings: {key: "{{ env_var('DBT_ENV_SECRET_KEY') }}"}
            """);

    assertThat(project.settings().target())
        .isEqualTo(
            new Target(
                "shop",
                "ci",
                ":memory:",
                "memory",
                "main",
                OptionalInt.of(3),
                Map.of("key", "hush"),
                ".",
                List.of()));
    assertThat(project.render("{{ target }}")).contains("memory").doesNotContain("hush");
  }

  @Test
  void aTargetOfWeirsFileOverridesKeyByKeyAndAMisspeltOneIsRefused() {
    project.file(
        "weir.yml",
        """
        lake: {warehouse: "{{ env_var('UNSET') }}", compression: zstd}
        targets:
          prod: {lake: {warehouse: "lakes/{{ target.name }}"}}
        """);

    assertThat(project.target("prod").settings().lake())
        .extracting(LakeSettings::warehouse, LakeSettings::compression)
        .containsExactly("lakes/prod", Compression.ZSTD);
    assertThatThrownBy(project.target("prd")::settings)
        .hasMessageContaining("Did you mean 'prod'?");
  }

  @Test
  void badArgumentsAreExplained() throws IOException {
    assertThatThrownBy(project.vars("a:1")::settings)
        .hasMessageContaining("a space after the colon");
    Files.delete(folder.resolve("dbt_project.yml"));
    assertThatThrownBy(project::settings).hasMessageContaining("--project-dir");
  }

  @Test
  void aSecretThatContainsAnotherIsMaskedWhole() {
    Secrets secrets =
        new Secrets(Map.of("DBT_ENV_SECRET_A", "pass", "DBT_ENV_SECRET_B", "password1", "C", "or"));

    assertThat(secrets.mask("password1 or pass")).isEqualTo("***** or *****");
  }

  private static String profile(String path) {
    return "shop: {target: dev, outputs: {dev: {type: duckdb, path: " + path + ".duckdb}}}";
  }
}
